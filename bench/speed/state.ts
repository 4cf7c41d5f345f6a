import { productPage, shopProduct } from '../../test/helpers/shop-pages.js';
import { type Context, megabytes, type Row, requireCount } from './measure.js';

const PRODUCTS = 1_000_000;
const SHOPS = 100;
const MOST_BYTES = 600e6;

interface StateFigures {
  changes: { new: number; price: number };
  calls: number;
  seconds: number;
  peakBytes: number;
  storedBytes: number;
}

/**
 * Change tracking alone, without pages or a network: a first run, then one in which every hundredth price moves. Each
 * shop also gains a product, since the search for its earlier id needs the largest index.
 */
export async function measureState({ bench, note }: Context): Promise<Row[]> {
  const task = {
    products: PRODUCTS,
    shops: SHOPS,
    page: productPage(shopProduct(1)),
    storageDir: `${bench.folder}/state`,
  };
  const first = await bench.work<StateFigures>('tracking', { ...task, runId: 'first', repriceEvery: null });
  requireCount('new products', first.changes.new, PRODUCTS);
  const second = await bench.work<StateFigures>('tracking', {
    ...task,
    products: PRODUCTS + SHOPS,
    runId: 'second',
    repriceEvery: 100,
  });
  requireCount('changes', second.changes.new + second.changes.price, PRODUCTS / 100 + SHOPS);
  const peakBytes = Math.max(first.peakBytes, second.peakBytes);
  for (const { calls, seconds, peakBytes, storedBytes } of [first, second]) {
    note(`${calls} calls, ${Math.round(seconds)} s, peak ${megabytes(peakBytes)}, ${megabytes(storedBytes)} of state`);
  }
  return [
    {
      measure: 'Peak memory of change tracking for a million products of 100 shops',
      ours: megabytes(peakBytes),
      against: '',
      result: megabytes(peakBytes),
      target: `≤ ${megabytes(MOST_BYTES)}`,
      isMet: peakBytes <= MOST_BYTES,
    },
    {
      measure: 'Storage calls to track a million known products of 100 shops',
      ours: `${second.calls} calls`,
      against: '',
      result: `1 per ${Math.round(PRODUCTS / second.calls)} products`,
      target: '≤ 1 per 100',
      isMet: second.calls <= PRODUCTS / 100,
    },
  ];
}
