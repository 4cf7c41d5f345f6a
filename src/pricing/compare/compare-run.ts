import type { OwnProduct } from '../../config/own-products/schema.js';
import { shardOf } from '../../identity/shop.js';
import type { ComparisonRow } from '../../model/comparison.js';
import type { ProductRecord } from '../../model/record.js';
import type { Summary } from '../../output/summary.js';
import { rowsIn, rowsOfRun } from '../dataset-rows.js';
import type { FinishedRun } from '../finished-run.js';
import { ComparisonStore } from './comparison-store.js';
import { Matcher, type SkippedRow } from './matcher.js';
import { assumeCurrency, type Found, rankOffers } from './rank.js';
import { type KnownUndercut, trackUndercuts, type Undercut } from './undercuts.js';

const DEPTH_HINT =
  'With "depth": "prices", records from feeds and cards mostly lack a GTIN and an MPN, so fewer products match.';

export interface Comparison {
  /** In the order of the user's list. */
  rows: ComparisonRow[];
  /** None on a catalogue's first comparison. Without a catalogue, every offer that is below the user's price. */
  undercuts: Undercut[];
  hints: string[];
}

/** Sets the run's stored records against the user's own products. */
export async function compareRun(
  products: readonly OwnProduct[],
  run: FinishedRun,
  summary: Summary,
): Promise<Comparison> {
  const { catalogueName, shard, depth } = run.settings;
  const now = summary.finishedAt;
  const store = catalogueName ? await ComparisonStore.open(catalogueName, shard, run.storages) : null;
  const ownFinds = await findOffers(products, run, summary);
  const earlier = await store?.readEarlierRun(summary.runId);
  const remember = async (undercuts: KnownUndercut[][]): Promise<void> => {
    const stored = products.map(({ sku }, at) => ({
      sku,
      undercuts: undercuts[at] ?? [],
      earlier: earlier?.get(sku) ?? [],
      found: shard && ownFinds[at],
    }));
    await store?.write({ at: now, runId: summary.runId, isFirst: !earlier }, stored);
  };

  // Each shard shares its offers before it reads the others', so the last to finish has them all.
  if (shard) await remember(products.map(({ sku }) => earlier?.get(sku) ?? []));
  const { finds, hints } = await withOtherShards(products, ownFinds, run, store);
  const currency = assumeCurrency(products, finds);
  const rows = products.map((own, at) => rankOffers(own, finds[at] as Found, currency));
  if (products.some((own, at) => !own.currency && finds[at]?.offers.length)) hints.push(currencyHint(currency));
  if (depth === 'prices' && rows.some(({ offers }) => offers.length === 0)) hints.push(DEPTH_HINT);

  const tracked = rows.map((row, at) => {
    const readHere = row.offers.filter((offer) => ownFinds[at]?.offers.some(({ id }) => id === offer.id));
    return trackUndercuts(row, readHere, earlier?.get(row.sku) ?? [], now);
  });
  await remember(tracked.map(({ known }) => known));
  const isBaseline = store !== null && !earlier;
  return { rows, undercuts: isBaseline ? [] : tracked.flatMap(({ deepened }) => deepened), hints };
}

async function findOffers(
  products: readonly OwnProduct[],
  { settings, storages }: FinishedRun,
  { runId, rows }: Summary,
): Promise<Found[]> {
  const matcher = new Matcher(products);
  if (matcher.needsSkippedRows) for await (const row of rowsIn<SkippedRow>(storages.skipped)) matcher.addSkipped(row);
  for await (const record of rowsIn<ProductRecord>(storages.accepted)) matcher.addRecord(record, 'accepted');
  const quarantine = await storages.openDataset(settings.quarantineDatasetName);
  for await (const record of rowsOfRun<ProductRecord>(quarantine, runId, rows.quarantined)) {
    matcher.addRecord(record, 'quarantined');
  }
  const { shard } = settings;
  const isOurs = (url: string): boolean => !shard || shardOf(new URL(url), shard.count) === shard.index;
  return products.map((own) => matcher.take(own, isOurs));
}

/** Adds the offers that the other shards last stored in the catalogue. It is for shards that were started by hand. */
async function withOtherShards(
  products: readonly OwnProduct[],
  ownFinds: Found[],
  { settings: { shard } }: FinishedRun,
  store: ComparisonStore | null,
): Promise<{ finds: Found[]; hints: string[] }> {
  if (!shard || shard.count === 1) return { finds: ownFinds, hints: [] };
  if (!store) {
    const hint = 'The comparison has only the shops of this shard. Give all shards one "catalogueName" to join them.';
    return { finds: ownFinds, hints: [hint] };
  }
  const finds = ownFinds.map(({ offers, missedUrls }) => ({ offers: [...offers], missedUrls: [...missedUrls] }));
  const absent: number[] = [];
  let oldest: string | undefined;
  for (let index = 0; index < shard.count; index++) {
    if (index === shard.index) continue;
    const part = await store.readShard(index);
    if (!part) absent.push(index);
    else if (!oldest || part.at < oldest) oldest = part.at;
    products.forEach(({ sku }, at) => {
      const found = part?.products.get(sku)?.found;
      finds[at]?.offers.push(...(found?.offers ?? []));
      finds[at]?.missedUrls.push(...(found?.missedUrls ?? []));
    });
  }
  const hints = [
    absent.length > 0 && `The comparison lacks the shards that have not finished yet: ${absent.join(', ')}.`,
    oldest &&
      `The comparison has the other shards' offers from their last runs, the oldest of which ended at ${oldest}.`,
  ];
  return { finds, hints: hints.filter((hint) => typeof hint === 'string') };
}

function currencyHint(assumed: string | null): string {
  return assumed
    ? `Own prices without a currency are taken to be in ${assumed}. Add a currency column if they are not.`
    : 'Own prices without a currency are not ranked, since the rivals use several. Add a currency column.';
}
