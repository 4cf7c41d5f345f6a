import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderMetrics } from '../../src/output/prometheus.js';
import { summarise } from '../../src/output/results.js';
import { mergeResults, readShardResults } from '../../src/output/shard-results.js';
import { Tally } from '../../src/output/tally.js';
import { MemoryStorages } from '../catalogue/memory-storages.js';
import { Schedule, visit } from '../catalogue/visits.js';
import { wares } from '../catalogue/wares.js';
import { conclude } from '../pricing/concluding.js';

const [ash, beech, cedar, elm] = wares(4);
const input = { siteConfigs: [{ host: 'shop.example', reason: 'Test', selectors: { price: ['.price', '.amount'] } }] };
const pages = [
  visit(ash),
  visit({ ...beech, priceClass: 'amount' }, { loadedWith: 'browser' }),
  visit({ ...cedar, sources: 'json-ld' }),
  visit({ ...elm, plugin: { price: '55.00' } }),
  { path: '/old', outcome: 'gone' },
  { path: '/slow', outcome: 'failed' },
];
const elsewhere = wares(14).map((ware) =>
  visit({ ...ware, plugin: { price: '55.00' } }, { origin: 'https://constructor' }),
);

test("a host's metrics", async () => {
  const { summary } = await new Schedule(input).run(pages);
  expect(summary).toMatchObject({ rows: { accepted: 3, quarantined: 1 }, changes: null, alerts: [] });
  expect(summary.hosts['shop.example']).toMatchObject({
    outcomes: {
      accepted: 3,
      quarantined: 1,
      duplicate: 0,
      notAProduct: 0,
      blocked: 0,
      gone: 1,
      disallowed: 0,
      failed: 1,
    },
    products: 4,
    conflictRate: { price: 0.25 },
    fillRate: { name: 1, price: 1, gtin: 0 },
    selectorCoverage: { price: { primary: 2, fallback: 1, unmatched: 1 } },
    browserShare: 0.2,
    soleSource: { 'json-ld': { price: 1, sku: 1 } },
  });
});

test('METRICS is well-formed, with no series twice and any label escaped', async () => {
  const { summary } = await new Schedule(input).run(pages);
  const text = renderMetrics({ ...summary, alerts: [{ host: 'a"b\\c\nd', kind: 'coverage', message: '' }] });
  const lines = text.trimEnd().split('\n');
  const samples = lines.filter((line) => !line.startsWith('# '));
  const label = String.raw`[a-z]+="(?:[^"\\]|\\["\\n])*"`;
  for (const line of samples) {
    expect(line).toMatch(new RegExp(`^shelfvote_[a-z_]+(?:\\{${label}(?:,${label})*\\})? \\d+(?:\\.\\d+)?$`));
    expect(text).toContain(`# TYPE ${/^\w+/.exec(line)[0]} `);
  }
  expect(new Set(samples.map((line) => line.replace(/ \S+$/, ''))).size).toBe(samples.length);
  expect(lines).toContain('shelfvote_field_conflicts_total{host="shop.example",field="price"} 1');
  expect(lines).toContain('shelfvote_selector_matches_total{host="shop.example",field="price",match="fallback"} 1');
  expect(lines).toContain(String.raw`shelfvote_alert{host="a\"b\\c\nd",kind="coverage"} 1`);
});

test('tallies of any split and order, stored and merged, give the same summary', async () => {
  const schedule = new Schedule(input);
  const { outcomes, results, summary } = await schedule.run([...pages, ...elsewhere]);
  const shuffled = fc.shuffledSubarray(outcomes, { minLength: outcomes.length });
  fc.assert(
    fc.property(shuffled, fc.integer({ min: 1, max: 6 }), (order, count) => {
      const parts = Array.from({ length: count }, () => new Tally());
      for (const [n, outcome] of order.entries()) parts[n % count].add(outcome);
      const tally = parts.reduce(
        (sum, part) => sum.merge(Tally.fromJSON(JSON.parse(JSON.stringify(part)))),
        new Tally(),
      );
      expect(summarise({ ...results, tally }, schedule.settings())).toEqual(summary);
    }),
    { seed: 6, numRuns: 30 },
  );
});

test('a tally does not grow with the number of pages', async () => {
  const [outcome] = (await new Schedule({}).run([elsewhere[0]])).outcomes;
  const sizeAfter = (count: number) => {
    const tally = new Tally();
    for (let n = 0; n < count; n++) {
      const record = {
        ...outcome.rows[0].record,
        conflicts: [],
        reviewReason: `Odd ${n.toString(36)}`,
        url: `${outcome.url}-${n}`,
      };
      tally.add({ ...outcome, rows: [{ status: 'quarantined', record }] });
    }
    return JSON.stringify(tally).length;
  };
  expect(sizeAfter(3_000)).toBeLessThan(sizeAfter(300) * 1.1);
});

test("shards' results merge into those of one run, and name a shard that did not finish", async () => {
  const tracked = { ...input, catalogueName: 'daily' };
  const whole = (await new Schedule(tracked).run([...pages, ...elsewhere])).summary;
  const problem = { source: 'urls.txt', line: 3, message: 'Not a URL.' };
  const parts = [];
  for (const [index, share] of [pages, elsewhere].entries()) {
    const schedule = new Schedule({ ...tracked, shard: { index, count: 3 } });
    const { results } = await schedule.run(share);
    results.facts.inputProblems = [problem];
    await conclude(schedule.storages, { results }, schedule.settings());
    parts.push(await readShardResults(schedule.storages.runStore));
  }
  const storages = new MemoryStorages();
  const { runStore } = storages;
  expect(await readShardResults(runStore)).toBeNull();

  const unfinishedShards = [{ index: 2, runId: 'third', reason: 'It ran out of memory.' }];
  const parent = { runId: 'parent', startedAt: whole.startedAt, finishedAt: whole.finishedAt, unfinishedShards };
  const { summary: merged } = await conclude(
    storages,
    { results: mergeResults(parts, parent) },
    new Schedule(tracked).settings(),
  );
  const { outcomes, rows, hosts, changes } = whole;
  expect(merged).toMatchObject({
    outcomes,
    rows,
    hosts,
    changes,
    runId: 'parent',
    stopReason: 'failed',
    inputProblems: [problem],
  });
  expect(Object.keys(merged.review)).toEqual(['constructor', 'shop.example']);
  expect(String(await runStore.getValue('REPORT'))).toContain('Shard 2: It ran out of memory.');
});

test('a shop without products gets its commonest cause and an example, unless its www host has them', async () => {
  const closed = ['/', '/products/a', '/products/b'].map((path) => ({
    origin: 'https://closed.example',
    path,
    outcome: 'notAProduct',
  }));
  const others = [
    { ...closed[0], path: '/a', outcome: 'gone' },
    { origin: 'https://www.shop.example', path: '/old', outcome: 'gone' },
  ];
  const { summary } = await new Schedule({}).run([...closed, ...others, pages[0]]);
  expect(summary.hostsWithoutProducts).toMatchObject([
    { host: 'closed.example', cause: 'notAProduct', pages: 3, example: { url: 'https://closed.example/products/a' } },
  ]);
});
