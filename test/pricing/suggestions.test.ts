import fc from 'fast-check';
import { expect, test } from 'vitest';
import { extractProduct } from '../../src/index.js';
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
  let [offered, withheld] = [0, 0];
  const pages = fc.tuple(fc.array(shown, { minLength: 1, maxLength: 3 }), fc.array(price, { maxLength: 2 }));
  const property = fc.asyncProperty(pages, fc.constantFrom('strict', 'balanced'), async (parts, conflictPolicy) => {
    const html = deskPage(...parts);
    for (const { suggestions, unsettled = [] } of await groupsFor(html, { conflictPolicy })) {
      for (const { siteConfig, example } of suggestions)
        expect(priceWith(html, siteConfig, { conflictPolicy })).toBe(example);
      offered += suggestions.length;
      withheld += unsettled.length;
    }
  });
  await fc.assert(property, { seed: 19, numRuns: 60 });
  expect([offered > 20, withheld > 0]).toEqual([true, true]);
});

test('two amounts in like places are told apart by selectors, or get no config', async () => {
  const named = deskPage([nested('219.99', 'data-part="lead"'), nested('247.00', 'data-part="other"')]);
  const [{ suggestions }] = await groupsFor(named);
  expect(suggestions.map(({ siteConfig }) => priceWith(named, siteConfig)).sort()).toEqual(['219.99', '247.00']);

  const [alike] = await groupsFor(deskPage([nested('219.99'), nested('247.00')]));
  expect(alike.suggestions.length + alike.unsettled.length).toBe(2);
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
