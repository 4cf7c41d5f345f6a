import { differsFromMarks, fingerprintsOf } from '../../identity/fingerprints.js';
import { distinctIdOf, productIdOf } from '../../identity/product-id.js';
import { isSamePage } from '../../identity/same-page.js';
import { productHandleOf } from '../../identity/same-product.js';
import type { ProductExtraction, ProductRecord } from '../../model/record.js';
import type { Job } from '../jobs/job.js';
import type { CrawlParts } from './crawl-parts.js';

/** How a record relates to those that the run has stored. */
export interface StoredComparison {
  /** The id of the stored record that it repeats. */
  duplicateOf: string | undefined;
  /** Its rows that no other page has given. */
  rows: ProductExtraction[];
  /** The other keys that identify it: the ids of its rows, and its fingerprints. */
  claims: string[];
}

/**
 * The id to use for a record, which may be one that an earlier run gave the product. Without canonical links, the id
 * would otherwise depend on which category or session led to the page first.
 */
export async function rememberedIdOf({ monitor }: CrawlParts, job: Job, record: ProductRecord): Promise<string> {
  const url = new URL(record.url);
  const known = await monitor.knownAs(job, record);
  if (known?.id === record.id && known.name === record.name) return record.id;
  const fallbackId = fallbackIdOf(record);
  // Another product with a similar name may hold the record's own id, and `knownAs` may have returned that product.
  const hadFallbackId = known && (await monitor.knownAs(job, { ...record, id: fallbackId }))?.id === fallbackId;
  if (hadFallbackId || (await monitor.isIdOfOther(job, record))) return fallbackId;
  const followsAddress = productIdOf(url, record) === record.id && (record.canonicalUrl === null || url.search !== '');
  // A product that redirects has moved, and takes the id of its new address.
  if (!known || !followsAddress || !isSamePage(url, new URL(job.url))) return record.id;
  const isOtherWayThere = job.kind === 'found' || productHandleOf(new URL(known.loadedUrl)) === productHandleOf(url);
  return isOtherWayThere && !known.id.includes('-') ? known.id : record.id;
}

/** Gives the record and its rows `id`, or one of their own if the run has stored a different product under that. */
export function assignId({ state }: CrawlParts, id: string, record: ProductRecord, rows: ProductExtraction[]): void {
  const marks = state.storedMarksOf(id);
  const [before, after] = [
    record.id,
    marks !== undefined && differsFromMarks(record, marks) ? fallbackIdOf(record) : id,
  ];
  if (after === before) return;
  for (const own of new Set([record, ...rows.map((row) => row.record)])) {
    if (own.id.startsWith(before)) own.id = after + own.id.slice(before.length);
    if (own.groupId === before) own.groupId = after;
  }
}

export function compareWithStored(
  parts: CrawlParts,
  job: Job,
  record: ProductRecord,
  allRows: ProductExtraction[],
): StoredComparison {
  const { state, discovery } = parts;
  const { nearby, anywhere } = fingerprintsOf(record, new URL(record.url));
  const variant = `${record.groupId} ${record.variantId ?? record.id}`;
  const rows = allRows.filter((row) => row.record.id === record.id || !state.holderOf(row.record.id));
  // Two pages that the user lists are both wanted, unless their addresses are plainly one product's.
  const soughtKeys =
    discovery?.linkOf(job)?.kind === 'variant' ? [variant] : [nearby, ...(job.kind === 'start' ? [] : anywhere.sought)];
  const duplicateOf = [record.id, rows.length === 0 ? allRows[0]?.record.id : null, ...soughtKeys]
    .map((claim) => claim && state.holderOf(claim))
    .find(Boolean);

  const rowIds = rows.flatMap((row) => (row.record.id === record.id ? [] : row.record.id));
  const inCatalogue = discovery ? [anywhere.own, record.variantId ? variant : []].flat() : [];
  return { duplicateOf: duplicateOf ?? undefined, rows, claims: [...rowIds, nearby, ...inCatalogue] };
}

/**
 * The id for a record whose usual id belongs to another product. If a canonical link caused the clash, it is made from
 * the record's own URL.
 */
function fallbackIdOf(record: ProductRecord): string {
  const url = new URL(record.url);
  const own = productIdOf(url, record);
  return record.id.startsWith(own) ? distinctIdOf(url, record) : own;
}
