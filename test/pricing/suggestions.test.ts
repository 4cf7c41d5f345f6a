import fc from 'fast-check';
import { expect, test } from 'vitest';
import { extractProduct } from '../../src/index.js';
import { Tally } from '../../src/output/tally.js';
import { Schedule, visit } from '../catalogue/visits.js';
import { wares } from '../catalogue/wares.js';
import { htmlPage } from '../helpers/shop-pages.js';
import { conclude } from './concluding.js';

const PATH = '/products/oak-desk';
const markup = (price: string) =>
  `<script type="application/ld+json">${JSON.stringify({ '@context': 'https://schema.org', '@type': 'Product', name: 'Oak Desk', offers: { '@type': 'Offer', price, priceCurrency: 'USD' } })}</script>`;
const deskPage = (shown: string[], stated: string[] = []) =>
  htmlPage(
    'Oak Desk',
    `<main><h1>Oak Desk</h1><div>${shown.join('')}<button>Add to cart</button></div></main>`,
    stated.map(markup).join(''),
  );
const nested = (price: string, attributes = '') =>
  `<div><span><span ${attributes}><span>$${price}</span></span></span></div>`;

async function groupsFor(html: string, input = {}) {
  const schedule = new Schedule(input);
  const { summary } = await conclude(
    schedule.storages,
    await schedule.run([{ path: PATH, html }]),
    schedule.settings(),
  );
  return summary.review['shop.example']?.groups ?? [];
}

function priceWith(html: string, siteConfig: object, input = {}) {
  const { status, record } = extractProduct(html, {
    url: `https://shop.example${PATH}`,
    siteConfigs: [siteConfig],
    ...input,
  });
  return status === 'accepted' ? record.price : status;
}

test('every config that is offered gives the price that it is offered for', async () => {
  const price = fc.constantFrom('219.99', '247.00', '310.50', '189.00');
  const shown = fc.oneof(
    price.map((amount) => nested(amount)),
    fc.tuple(price, fc.constantFrom('lead', 'other')).map(([amount, name]) => nested(amount, `data-part="${name}"`)),
    price.map((amount) => `<p class="price">$${amount}</p>`),
  );
  let offered = 0;
  const pages = fc.tuple(fc.array(shown, { minLength: 1, maxLength: 3 }), fc.array(price, { maxLength: 2 }));
  const property = fc.asyncProperty(pages, fc.constantFrom('strict', 'balanced'), async (parts, conflictPolicy) => {
    const html = deskPage(...parts);
    for (const { suggestions } of await groupsFor(html, { conflictPolicy })) {
      for (const { siteConfig, example } of suggestions)
        expect(priceWith(html, siteConfig, { conflictPolicy })).toBe(example);
      offered += suggestions.length;
    }
  });
  await fc.assert(property, { seed: 19, numRuns: 40 });
  expect(offered).toBeGreaterThan(20);
});

test('two amounts with the same location are told apart by selectors, or get no config', async () => {
  const amounts = fc.shuffledSubarray(['219.99', '247.00', '310.50'], { minLength: 2, maxLength: 2 });
  const name = fc.constantFrom('', 'data-part="lead"', 'class="other"', 'id="x81f3"');
  const property = fc.asyncProperty(amounts, name, name, async (prices, ...names) => {
    const html = deskPage(
      prices.map((price, n) => nested(price, names[n])),
      ['55.00'],
    );
    const schedule = new Schedule({});
    const {
      outcomes: [page],
      results,
    } = await schedule.run([{ path: PATH, html }]);
    // As the resolver reports a page that marks both amounts equally well.
    const candidates = prices.map((value) => ({
      value,
      raw: value,
      source: 'heuristic',
      location: 'span > span > span',
      score: 0.5,
    }));
    page.rows[0].record.conflicts = [{ field: 'price', candidates }];
    results.tally = new Tally();
    results.tally.add(page);
    const { summary } = await conclude(schedule.storages, { results }, schedule.settings());

    const [{ suggestions, unsettled = [] }] = summary.review['shop.example'].groups;
    const isNamed = (_, n) => names[0] !== names[1] && /lead|other/.test(names[n]);
    expect(suggestions.map(({ siteConfig }) => priceWith(html, siteConfig))).toEqual(prices.filter(isNamed));
    expect([...suggestions.map(({ example }) => example), ...unsettled].sort()).toEqual(prices.toSorted());
  });
  await fc.assert(property, { seed: 19, numRuns: 20 });
});

test("following the report's advice raises no alert", async () => {
  const pages = wares(12).map(({ path, price }) => ({
    path,
    html: deskPage([`<p class="price">$${price}</p>`], ['55.00']),
  }));
  const schedule = new Schedule();
  const { summary } = await conclude(schedule.storages, await schedule.run(pages), schedule.settings());
  const { siteConfig, title } = summary.review['shop.example'].groups[0].suggestions[0];
  expect(title).toBe('Take the price that shoppers see');
  const next = await schedule.run(pages, { input: { siteConfigs: [siteConfig] } });
  expect([next.summary.outcomes.accepted, next.alerts]).toEqual([12, []]);
});

test('"Conflicts" is the same figure with a catalogue and without', async () => {
  const pages = wares(4).map((ware, n) =>
    visit(
      n === 0
        ? { ...ware, plugin: { price: '55.00' } }
        : n === 1
          ? { ...ware, sources: 'json-ld', currency: '' }
          : ware,
    ),
  );
  const rates = [];
  for (const schedule of [new Schedule(), new Schedule({})]) {
    const { html } = await conclude(schedule.storages, await schedule.run(pages), schedule.settings());
    rates.push(/data-label="conflicts".*?class="value">(.*?)</.exec(html)[1]);
  }
  expect(rates).toEqual(['25%', '25%']);
});
