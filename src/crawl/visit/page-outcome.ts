import { marksOf } from '../../identity/fingerprints.js';
import { isHomePage } from '../../identity/same-page.js';
import type { ProductOutcome, Validators } from '../../model/outcome.js';
import type { NotAProduct, ProductExtraction, ProductRecord } from '../../model/record.js';
import type { ShopObservation } from '../../model/shop-profile.js';
import type { VisitedPage } from '../discovery/reporter.js';
import type { Visit } from '../gate/frontier.js';
import { requestOf } from '../jobs/job.js';
import { otherEntriesOf } from '../jobs/start-jobs.js';
import type { Note } from '../jobs/step.js';
import { HOME_PAGE_HINT, PRODUCT_START_HINT } from '../run/hints.js';
import type { WitnessedReading } from '../witnesses/witnesses.js';
import type { CrawlParts } from './crawl-parts.js';
import { assignId, compareWithStored, rememberedIdOf } from './record-ids.js';
import { type Skip, settleSkipped } from './skip.js';

/** A page that has been read, over HTTP or in the browser. */
export interface LoadedPage {
  url: URL;
  loadedWith: 'http' | 'browser';
  body: string | Buffer;
  contentType: string | null;
  validators: Validators | null;
  reading: WitnessedReading;
  notes: Note[];
}

const OUTCOME_OF_KIND: Partial<Record<NotAProduct['pageKind'], Skip['outcome']>> = {
  blocked: 'blocked',
  'not-found': 'gone',
  'too-large': 'failed',
};

/** Gives a page that was read its one outcome, or holds it until the shop's other pages have been read. */
export async function settlePage(parts: CrawlParts, visit: Visit, page: LoadedPage): Promise<void> {
  const { reading, url, loadedWith, body, contentType, validators } = page;
  const { extraction } = reading;
  if (extraction.status === 'not-a-product') return settleNonProduct(parts, visit, page, extraction);
  if (visit.job.probe) {
    visit.job.probe.answer = extraction.record;
    return;
  }
  const { record } = extraction;
  const request = requestOf(visit.job);
  const loaded = { body, contentType, loadedWith, validators };
  await settleProduct(parts, visit, { url, loadedWith, notes: page.notes, record, reading }, async (rows) => {
    if (!reading.observation.isOpen)
      return parts.monitor.assess({ ...request, ...loaded, reading: { ...reading, rows } });
    const { id, groupId, alsoListedAs } = record;
    const ids = { id, groupId, alsoListedAs, rows: rows.map((row) => row.record.id) };
    const held = { ...loaded, request, url: url.href, ids, styleSheets: reading.styleSheets ?? {} };
    return { held: await parts.witnesses.heldPages.write(visit.job.key, held, reading) };
  });
}

/** For a page that has not changed since an earlier run stored `recalled`. */
export function settleRecalled(parts: CrawlParts, visit: Visit, recalled: ProductOutcome): Promise<void> {
  const { record, rows, variantUrls } = recalled;
  const reading = { outline: null, listedUrls: [], variantUrls, rows };
  return settleProduct(
    parts,
    visit,
    { url: visit.attempt.url, loadedWith: 'http', notes: [], record, reading },
    async (kept) => ({
      ...recalled,
      rows: rows.filter((row) => kept.includes(row)),
    }),
  );
}

function settleNonProduct(parts: CrawlParts, visit: Visit, page: LoadedPage, { pageKind, reason }: NotAProduct): void {
  const { discovery } = parts;
  const { job, attempt } = visit;
  const { url, reading } = page;
  const outcome = OUTCOME_OF_KIND[pageKind] ?? (reason.startsWith('Extraction failed') ? 'failed' : 'notAProduct');
  const isRead = outcome === 'notAProduct';
  const suggestsCatalogueMode =
    isRead && !discovery && (isHomePage(new URL(job.url)) || (pageKind === 'listing' && attempt.redirects === 0));
  settleSkipped(parts, visit, {
    outcome,
    reason,
    pageKind,
    // An unrendered page has the same title whether or not its product exists, so the title is left out.
    pageTitle: reading.needsBrowser ? undefined : reading.outline?.title,
    loaded: { url, with: page.loadedWith },
    report: isRead && job.kind !== 'recheck' ? discovery?.reports.ofPage(job, { loadedUrl: url, reading }) : undefined,
    notes: suggestsCatalogueMode ? [HOME_PAGE_HINT] : page.notes,
  });
}

export interface FoundProduct extends Pick<LoadedPage, 'url' | 'loadedWith' | 'notes'> {
  record: ProductRecord;
  reading: VisitedPage['reading'] & { rows: ProductExtraction[]; observation?: ShopObservation };
}

/** Gives a record its id, and stores it unless it repeats another or is not wanted. `outcomeWith` gets the rows to keep. */
async function settleProduct(
  parts: CrawlParts,
  visit: Visit,
  { url, loadedWith, notes, record, reading }: FoundProduct,
  outcomeWith: (rows: ProductExtraction[]) => Promise<ProductOutcome | { held: string }>,
): Promise<void> {
  const { state, discovery, filter } = parts;
  const { job } = visit;
  const loaded = { url, with: loadedWith };
  const reports = job.kind === 'recheck' ? undefined : discovery?.reports;
  const page = { loadedUrl: url, reading };
  const isRuledOut = [url, new URL(job.url)].every((address) => filter.matchesProductGlobs(address) === false);
  if (job.kind === 'found' && (isRuledOut || reports?.isOutside(job, page, true))) {
    const reason = isRuledOut
      ? "It matches none of its site config's productUrlGlobs."
      : 'It is a product outside the start category.';
    return settleSkipped(parts, visit, { outcome: 'notAProduct', reason, loaded });
  }

  const id = await rememberedIdOf(parts, job, record);
  if (state.isStopped) return;
  assignId(parts, id, record, reading.rows);
  const { duplicateOf, rows, claims } = compareWithStored(parts, job, record, reading.rows);
  if (duplicateOf) {
    const report = reports?.ofPage(job, { ...page, product: { id: duplicateOf, record, isDuplicate: true } });
    const reason = `It repeats the record ${duplicateOf}.`;
    return settleSkipped(parts, visit, { outcome: 'duplicate', reason, duplicateOf, loaded, report });
  }
  if (state.hasAllProducts) return state.stop('maxProducts');

  const alsoListedAs = otherEntriesOf(job);
  for (const row of [{ record }, ...rows]) row.record.alsoListedAs = alsoListedAs;
  const marks = marksOf(record);
  state.claim(record.id, claims, marks);
  const outcome = await outcomeWith(rows);
  const report = reports?.ofPage(job, { ...page, product: { id: record.id, record, isDuplicate: false } });
  const hints = report?.scope?.kind === 'product' && parts.input.startUrls.length === 1 ? [PRODUCT_START_HINT] : [];
  const taught = reading.observation && parts.witnesses.taughtBy(job, url, reading.observation);
  const step = { productId: record.id, claims, marks, report, notes: [...notes, ...hints] };
  if ('held' in outcome) state.settle(job, { ...step, witnessed: { taught, held: outcome.held } });
  else state.settle(job, { ...step, witnessed: taught && { taught } }, { outcome });
}
