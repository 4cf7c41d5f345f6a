import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startShop } from '../helpers/shop.js';
import { catalogueSite, disputedPage, productPage, scriptedProductPage, shopProducts } from '../helpers/shop-pages.js';
import { startCrawlProcess } from './crawl-process.js';

export interface TrialPlan {
  products: number;
  kills: number;
  seed: number;
  /** One product in this many needs the browser. */
  scriptedEvery: number;
  storageDir: string;
}

const QUARANTINED_EVERY = 11;
const SETTLED_EVERY = 7;
const LONGEST_KILL_DELAY_MILLIS = 40;

/** Crawls a shop that has links only, killing the process at seeded moments and resuming it, and checks what is stored. */
export async function runKillTrial({ products: count, kills, seed, scriptedEvery, storageDir }: TrialPlan) {
  const products = shopProducts(count);
  const numberOf = (sku: string) => Number(sku.slice(3));
  const isDoubtful = (sku: string) => numberOf(sku) % QUARANTINED_EVERY === 0;
  const site = catalogueSite(products, {
    renderProduct: (product) => {
      if (isDoubtful(product.sku)) return disputedPage(product);
      // Its card settles it at the end of the run, whichever process met the card.
      if (numberOf(product.sku) % SETTLED_EVERY === 0) return productPage(product, { rivalPrice: '1.00' });
      return numberOf(product.sku) % scriptedEvery === 1 ? scriptedProductPage(product) : productPage(product);
    },
  });
  let onRequest = () => {};
  const shop = await startShop(
    (...args) => {
      onRequest();
      return site(...args);
    },
    { latencyMillis: 60 },
  );
  const input = {
    startUrls: [shop.url('/')],
    mode: 'catalogue',
    catalogueName: 'trial',
    maxRequestsPerMinutePerHost: 0,
  };
  const random = seededRandom(seed);
  const startSecs: number[] = [];
  let killed = 0;

  for (let isFinished = false; !isFinished; ) {
    const startedAt = performance.now();
    const crawl = startCrawlProcess(input, { storageDir, resume: true });
    const fatalRequest = killed < kills ? 1 + Math.floor((random() * 2 * count) / kills) : Infinity;
    const delay = random() * LONGEST_KILL_DELAY_MILLIS;
    let requests = 0;
    onRequest = () => {
      if (++requests === 1) startSecs.push((performance.now() - startedAt) / 1000);
      if (requests === fatalRequest) setTimeout(crawl.kill, delay);
    };
    isFinished = (await crawl.ended) === 'finished';
    if (!isFinished) killed++;
  }
  await shop.close();

  const read = (name: string) =>
    readdirSync(join(storageDir, 'datasets', name)).map((file) =>
      JSON.parse(readFileSync(join(storageDir, 'datasets', name, file), 'utf8')),
    );
  const [accepted, quarantined, skipped, changes] = ['default', 'shelfvote-quarantine', 'skipped', 'trial-changes'].map(
    read,
  );
  const repeats = (keys: string[]) => keys.length - new Set(keys).size;
  const stored = [...accepted, ...quarantined].map(({ sku }) => sku);
  const { outcomes } = JSON.parse(readFileSync(join(storageDir, 'key_value_stores/default/SUMMARY.json'), 'utf8'));
  return {
    killed,
    rendered: accepted.filter(({ loadedWith }) => loadedWith === 'browser').length,
    slowestStartSecs: Math.max(...startSecs),
    faults: {
      lost: products.filter(({ sku }) => !stored.includes(sku)).length,
      doubled: repeats(stored) + repeats(skipped.map(({ url }) => url)),
      inWrongDataset:
        accepted.filter(({ sku }) => isDoubtful(sku)).length + quarantined.filter(({ sku }) => !isDoubtful(sku)).length,
      miscounted:
        Math.abs(outcomes.accepted - accepted.length) +
        Math.abs(outcomes.quarantined - quarantined.length) +
        Math.abs(outcomes.notAProduct - skipped.length),
      wrongChanges: Math.abs(changes.length - accepted.length) + repeats(changes.map(({ id }) => id)),
    },
  };
}

/** The minimal standard generator of Park and Miller. */
function seededRandom(seed: number): () => number {
  let state = (seed * 1_000_003) % 2_147_483_647;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}
