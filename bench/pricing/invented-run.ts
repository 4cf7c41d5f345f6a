import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseSettings } from '../../src/config/input.js';
import { parseOwnProducts } from '../../src/config/own-products/table.js';
import { blankRecord } from '../../src/model/blank-record.js';
import type { RecordStore, RowStore } from '../../src/model/storage.js';
import { joinFindings } from '../../src/output/findings.js';
import { noHostCounts } from '../../src/output/host-counts.js';
import { Tally } from '../../src/output/tally.js';
import { concludeRun } from '../../src/pricing/conclude-run.js';

export interface Scenario {
  ownProducts: number;
  changes: number;
  kind: 'new' | 'price';
}

const HOSTS = 1_000;
export const OFFERS_PER_PRODUCT = 3;
const [YESTERDAY, TODAY] = ['2026-03-01T06:00:00.000Z', '2026-03-02T06:00:00.000Z'];

const BLANK_RECORD = blankRecord();

const hostOf = (n: number): string => `shop-${n % HOSTS}.example`;
const urlOf = (n: number): string => `https://${hostOf(n)}/products/walnut-shelf-with-brass-brackets-${n}`;
const priceOf = (n: number): string => `${20 + ((n * 7919) % 400)}.50`;
const nameOf = (n: number): string => `Walnut Shelf with Brass Brackets No. ${n}`;

function gtinOf(n: number): string {
  const body = String(400_000_000_000 + n * 13);
  const sum = [...body].reduce((total, digit, place) => total + Number(digit) * (place % 2 ? 3 : 1), 0);
  return body + ((10 - (sum % 10)) % 10);
}

/** Rows that are made, and pass through JSON, as they are read, so that only the code under test holds memory. */
function generated(total: number, rowAt: (n: number) => object): RowStore {
  return {
    pushData: async () => {},
    getData: async ({ offset, limit }) => {
      const rows = Array.from({ length: Math.max(0, Math.min(limit, total - offset)) }, (_, n) => rowAt(offset + n));
      return { items: JSON.parse(JSON.stringify(rows)), total };
    },
  };
}

function changeOf(n: number, change: Scenario['kind'], runId: string): object {
  const offer = (price: string): object => ({ price, currency: 'EUR', availability: 'InStock' });
  const [before, after] = [priceOf(n), change === 'new' ? priceOf(n) : priceOf(n + 1)];
  const percent = change === 'new' ? null : Math.round((Number(after) / Number(before) - 1) * 10_000) / 100;
  const product = {
    id: `id-${n}`,
    variantId: null,
    url: urlOf(n),
    name: nameOf(n),
    host: hostOf(n),
    sku: `WS-${n}`,
    gtin: gtinOf(n),
  };
  const detectedAt = runId === 'today' ? TODAY : YESTERDAY;
  return {
    change,
    ...product,
    before: change === 'new' ? null : offer(before),
    after: offer(after),
    runId,
    detectedAt,
    userData: null,
    percent,
  };
}

function recordOf(n: number): object {
  const [id, gtin] = [`id-${n}`, gtinOf(Math.floor(n / OFFERS_PER_PRODUCT))];
  const offer = { price: priceOf(n), currency: 'EUR', availability: 'InStock', scrapedAt: TODAY };
  return {
    ...BLANK_RECORD,
    id,
    groupId: id,
    url: urlOf(n),
    inputUrl: urlOf(n),
    host: hostOf(n),
    name: nameOf(n),
    gtin,
    ...offer,
  };
}

function ownTable(count: number): Buffer {
  const lineOf = (n: number): string =>
    [`OUR-${n}`, nameOf(n), gtinOf(n), priceOf(n).replace('.', ','), urlOf(n * OFFERS_PER_PRODUCT)].join(';');
  return Buffer.from(
    ['SKU;Name;EAN;Price (EUR);Rival', ...Array.from({ length: count }, (_, n) => lineOf(n))].join('\n'),
  );
}

/** Ends an invented run over a thousand hosts, and leaves its records in `folder`. */
export async function concludeInvented({ ownProducts, changes, kind }: Scenario, folder: string): Promise<void> {
  const store: RecordStore = {
    getValue: async () => null,
    setValue: async (key, value) =>
      key === 'REPORT' ? writeFileSync(join(folder, 'REPORT.html'), value as Buffer) : undefined,
    forEachKey: async () => {},
  };
  const earlier = kind === 'new' ? 0 : changes;
  const log = generated(earlier + changes, (n) =>
    n < earlier ? changeOf(n, 'new', 'yesterday') : changeOf(n - earlier, kind, 'today'),
  );
  const tally = new Tally();
  for (let n = 0; n < HOSTS; n++) {
    const counts = noHostCounts();
    counts.outcomes.accepted = 100;
    tally.hosts.set(hostOf(n), { counts, review: { patterns: [], samples: [] } });
  }
  const findings = joinFindings('bench', []);
  findings.changeCounts[kind] = changes;
  const lists = { discoveryIncomplete: [], blockedHosts: [], inputProblems: [], hints: [], unfinishedShards: [] };
  const facts = { runId: 'today', startedAt: TODAY, finishedAt: TODAY, stopReason: 'finished' as const, ...lists };
  const summary = await concludeRun(
    { facts, tally, findings },
    {
      settings: parseSettings({ catalogueName: 'bench', notifications: [{ url: 'https://hooks.example/' }] }),
      ownProducts: ownProducts > 0 ? parseOwnProducts(ownTable(ownProducts)).products : [],
      storages: {
        runStore: store,
        openStore: async () => store,
        openDataset: async (name) => (name.endsWith('-changes') ? log : generated(0, recordOf)),
        accepted: generated(ownProducts * OFFERS_PER_PRODUCT, recordOf),
        skipped: generated(0, recordOf),
        storeFile: async (key, path) => copyFileSync(path, join(folder, `${key}.csv`)),
      },
      storeComparison: async () => {},
      post: async () => ({ status: 200, retryAfterMillis: null }),
      read: () => Promise.reject(new Error('An invented run has no saved pages.')),
      log: () => {},
    },
  );
  if (summary.comparison && summary.comparison.unmatched + summary.comparison.unranked > 0)
    throw new Error('Some products found no match.');
}
