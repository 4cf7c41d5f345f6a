import { mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Random } from '../../../bench/fuzz/random.js';
import { type CrawlOptions, crawlProducts } from '../../../src/crawl/index.js';
import { readLocalStorages } from '../../../src/crawl/storage/local-storages.js';
import type { Change } from '../../../src/model/change.js';
import { startShop } from '../../helpers/shop.js';
import { shiftableClock } from './clock.js';
import { FeedReader } from './feed-reader.js';
import { SHOP_FAULTS, type ShopFault } from './shop-faults.js';
import { SimulatedShop } from './simulated-shop.js';

/** What goes wrong on the user's side. */
const RUN_FAULTS = ['overlapping runs', 'stopped', 'stopped, rows cut', 'damaged state'] as const;
export type Fault = keyof typeof SHOP_FAULTS | (typeof RUN_FAULTS)[number];
export const FAULTS = [...Object.keys(SHOP_FAULTS), ...RUN_FAULTS] as Fault[];

/** A fault that goes on for longer is a closing-down. */
const MOST_BAD_DAYS_IN_A_ROW = 3;
const LONGEST_SHORT_FAULT = 8;

export interface Simulation {
  seed: number;
  /** It goes on for longer if some fault has not come yet. */
  days: number;
  mode: 'products' | 'catalogue';
  hasSkus: boolean;
  /** Each comes once, in a random order, before any comes again. */
  faults: Fault[];
  badDayPercent: number;
}

/** Crawls a shop once a day, through the real crawl and storage, while it trades and goes wrong at random. */
export async function simulate({ seed, days, mode, hasSkus, faults, badDayPercent }: Simulation) {
  const random = new Random(`outages ${seed}`);
  const stock = new SimulatedShop(new Random(`trade ${seed}`), hasSkus);
  const reader = new FeedReader();
  const storageDir = mkdtempSync(join(tmpdir(), 'shelfvote-days-'));
  const clock = shiftableClock();
  let today = { fault: null as ShopFault | null, from: 0, until: 0, requests: 0 };
  const shop = await startShop((url, request) => {
    if (url.pathname === '/robots.txt') return undefined;
    const turn = today.requests++;
    const faulty = today.fault && turn >= today.from && turn < today.until ? today.fault(url, request) : null;
    return faulty === null ? stock.answer(url, request) : faulty;
  });

  const crawl = (browser: 'auto' | 'never', options: CrawlOptions = {}) => {
    const startUrls = mode === 'catalogue' ? [shop.url('/')] : stock.items.map(({ path }) => shop.url(path));
    const quick = { maxRequestsPerMinutePerHost: 0, maxRequestRetries: 0, extractionThreads: 0 };
    return crawlProducts(
      { catalogueName: 'daily', startUrls, mode, browser, ...quick },
      { storageDir, log() {}, ...options },
    );
  };

  async function runWith(fault: Fault | null) {
    if (fault === 'overlapping runs') return Promise.all(['a', 'b'].map((runName) => crawl('never', { runName })));
    if (fault === 'damaged state') return withDamagedState(storageDir, () => crawl('never'));
    if (fault !== 'stopped' && fault !== 'stopped, rows cut') {
      today.fault = fault && SHOP_FAULTS[fault];
      return crawl(fault === 'data request fails' ? 'auto' : 'never');
    }
    const stop = new AbortController();
    today.fault = () => stop.abort() ?? null;
    await crawl('never', { signal: stop.signal });
    if (fault === 'stopped') return random.below(2) === 0 ? crawl('never', { resume: true }) : null;
    const rows = join(storageDir, 'datasets/default');
    const [firstRow] = readdirSync(rows);
    if (!firstRow) return null;
    truncateSync(join(rows, firstRow));
    const refusal = await crawl('never', { resume: true }).then(() => 'none', String);
    if (!refusal.includes('without --resume')) throw new Error(`A cut row gave the error: ${refusal}`);
  }

  let day = 0;
  const faultDays: Partial<Record<Fault, number>> = {};
  try {
    let [deck, badDaysInARow, usualRequests] = [[] as Fault[], 0, 0];
    let fault: Fault | null = null;
    for (; day < days || Object.keys(faultDays).length < faults.length; day++) {
      if (day > 0) stock.trade();
      const isBad = day > 0 && badDaysInARow < MOST_BAD_DAYS_IN_A_ROW && random.below(100) < badDayPercent;
      // Yesterday's fault may still be there when the run starts.
      const goesOn: boolean = isBad && fault !== null && random.below(4) === 0;
      if (deck.length === 0) deck = [...faults];
      if (!goesOn) fault = isBad ? (deck.splice(random.below(deck.length), 1)[0] as Fault) : null;
      badDaysInARow = isBad ? badDaysInARow + 1 : 0;
      if (fault) faultDays[fault] = (faultDays[fault] ?? 0) + 1;

      const from = goesOn || random.below(4) === 0 ? 0 : random.below(usualRequests + 1);
      const until = random.below(3) === 0 ? from + 1 + random.below(LONGEST_SHORT_FAULT) : Infinity;
      today = { fault: null, from, until, requests: 0 };
      await runWith(fault);
      if (!fault) usualRequests = today.requests;

      const changes = await readLocalStorages(storageDir).openDataset('daily-changes');
      const { items } = await changes.getData({ offset: reader.rowCount, limit: Infinity });
      const label = `day ${day}${fault ? ` (${fault}, requests ${from} to ${until})` : ''}`;
      reader.read(label, items as Change[], stock.items, fault === null || fault === 'overlapping runs');
      stock.dropDeadAddress((item) => !reader.holds(item));
      shop.log.length = 0;
      clock.advance(1);
    }
  } finally {
    clock.restore();
    await shop.close();
    rmSync(storageDir, { recursive: true, force: true });
  }
  const { falseRows, lateChanges, rowCount, arrivals } = reader;
  return { days: day, falseRows, lateChanges, rowCount, arrivals, faultDays };
}

/** Empties the shop's state for one run, and then restores it as the alert advises. */
async function withDamagedState(storageDir: string, run: () => Promise<unknown>) {
  const folder = join(storageDir, 'key_value_stores/daily-state');
  const path = join(folder, readdirSync(folder).find((name) => name.startsWith('shop-')) as string);
  const backup = readFileSync(path);
  truncateSync(path);
  await run();
  writeFileSync(path, backup);
}
