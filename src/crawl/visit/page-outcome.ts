import { createHash } from 'node:crypto';
import type { CrawlReading } from '../../extract/read-for-crawl.js';
import type { ProductOutcome, Validators } from '../../model/outcome.js';
import type { NotAProduct, ProductExtraction, ProductRecord } from '../../model/record.js';
import { isHomePage } from '../../page/urls.js';
import type { Sighting } from '../discovery/lessons.js';
import { nameOf } from '../discovery/url-forms.js';
import type { Visit } from '../gate/frontier.js';
import { requestOf } from '../jobs/job.js';
import type { Note } from '../jobs/step.js';
import { HOME_PAGE_HINT, PRODUCT_START_HINT } from '../run/hints.js';
import type { CrawlParts } from './crawl-parts.js';
import { type Skip, settleSkipped } from './skip.js';

/** A page that has been read, over HTTP or in the browser. */
export interface LoadedPage {
  url: URL;
  loadedWith: 'http' | 'browser';
  body: string | Buffer;
  contentType: string | null;
  validators: Validators | null;
  reading: CrawlReading;
  notes: Note[];
}

const OUTCOME_OF_KIND: Partial<Record<NotAProduct['pageKind'], Skip['outcome']>> = {
  blocked: 'blocked',
  'not-found': 'gone',
  'too-large': 'failed',
};

/** Gives a page that was read its one outcome. */
export async function settlePage(parts: CrawlParts, visit: Visit, page: LoadedPage): Promise<void> {
  const { reading, url, loadedWith, body, contentType, validators } = page;
  const { extraction } = reading;
  if (extraction.status === 'not-a-product') return settleNonProduct(parts, visit, page, extraction);
  if (visit.job.probe) {
    visit.job.probe.answer = extraction.record;
    return;
  }
  await settleProduct(
    parts,
    visit,
    { url, loadedWith, notes: page.notes, record: extraction.record, reading },
    (rows) =>
      parts.monitor.assess({
        ...requestOf(visit.job),
        reading: { ...reading, rows },
        body,
        contentType,
        loadedWith,
        validators,
      }),
  );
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
  const isDoorway =
    isRead && !discovery && (isHomePage(new URL(job.url)) || (pageKind === 'listing' && attempt.redirects === 0));
  settleSkipped(parts, visit, {
    outcome,
    reason,
    pageKind,
    // A page that waits for its scripts has the same title whether or not its product exists.
    pageTitle: reading.needsBrowser ? undefined : reading.outline?.title,
    loaded: { url, with: page.loadedWith },
    lesson: isRead && job.kind !== 'recheck' ? discovery?.lessons.ofPage(job, { loadedUrl: url, reading }) : undefined,
    notes: isDoorway ? [HOME_PAGE_HINT] : page.notes,
  });
}

interface FoundProduct extends Pick<LoadedPage, 'url' | 'loadedWith' | 'notes'> {
  record: ProductRecord;
  reading: Sighting['reading'] & { rows: ProductExtraction[] };
}

async function settleProduct(
  parts: CrawlParts,
  visit: Visit,
  { url, loadedWith, notes, record, reading }: FoundProduct,
  outcomeWith: (rows: ProductExtraction[]) => Promise<ProductOutcome>,
): Promise<void> {
  const { state, discovery, filter } = parts;
  const { job } = visit;
  const loaded = { url, with: loadedWith };
  const learner = job.kind === 'recheck' ? null : discovery;
  const lessonOf = (product?: Sighting['product']): Skip['lesson'] =>
    learner?.lessons.ofPage(job, { loadedUrl: url, reading, product });
  if (
    job.kind === 'found' &&
    ![url, new URL(job.url)].some((address) => filter.matchesProductGlobs(address) !== false)
  ) {
    const reason = "It matches none of its site config's productUrlGlobs.";
    return settleSkipped(parts, visit, { outcome: 'notAProduct', reason, loaded });
  }

  const likeness = discovery ? likenessesOf(record, url) : null;
  const isVariant = discovery?.leadOf(job) === 'variant';
  const rows = reading.rows.filter((row) => row.record.id === record.id || !state.holderOf(row.record.id));
  const duplicateOf =
    state.holderOf(record.id) ??
    (rows.length === 0 ? state.holderOf(reading.rows[0]?.record.id ?? '') : undefined) ??
    (likeness && job.kind === 'found' ? state.holderOf(isVariant ? likeness.variant : likeness.content) : undefined);
  if (duplicateOf) {
    const lesson = lessonOf({ id: duplicateOf, isRepeat: true });
    const reason = `It repeats the record ${duplicateOf}.`;
    return settleSkipped(parts, visit, { outcome: 'duplicate', reason, duplicateOf, loaded, lesson });
  }
  if (state.hasAllProducts) return state.stop('maxProducts');

  const rowIds = rows.flatMap((row) => (row.record.id === record.id ? [] : [row.record.id]));
  const claims = likeness ? [...rowIds, likeness.content, ...(record.variantId ? [likeness.variant] : [])] : rowIds;
  state.claim(record.id, claims);
  const outcome = await outcomeWith(rows);
  const lesson = lessonOf({ id: record.id, isRepeat: false });
  const hints = lesson?.scope?.kind === 'product' && parts.input.startUrls.length === 1 ? [PRODUCT_START_HINT] : [];
  state.settle(job, { productId: record.id, claims, lesson, notes: [...notes, ...hints] }, { outcome });
}

/** What tells that a discovered page repeats a product although its id differs, as on a shop without canonical links. */
function likenessesOf(record: ProductRecord, url: URL): { content: string; variant: string } {
  const { host, name, sku, gtin, productId, price, currency, image, description, variantId, groupId } = record;
  const content = [host, nameOf(url), name, sku, gtin, productId, price, currency, image, description, variantId];
  return {
    content: createHash('sha256').update(JSON.stringify(content)).digest('base64').slice(0, 20),
    variant: `${groupId} ${variantId ?? record.id}`,
  };
}
