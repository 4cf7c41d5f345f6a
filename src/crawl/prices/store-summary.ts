import type { LoadedProduct } from '../../catalogue/monitor.js';
import { differsFromMarks, marksOf } from '../../identity/fingerprints.js';
import type { Conventions } from '../../listing/conventions.js';
import { readSummary } from '../../listing/summary-record.js';
import type { ProductSummary } from '../../model/product-summary.js';
import type { ProductExtraction, ProductRecord } from '../../model/record.js';
import { type Job, requestOf } from '../jobs/job.js';
import type { CrawlParts } from '../visit/crawl-parts.js';

/**
 * Ends a product's job with the record from its feed or card, or queues its page if that is needed. Each product is its
 * own step in the ledger, so a kill halfway through a response of 250 products loses and repeats none.
 */
export async function storeSummary(
  parts: CrawlParts,
  job: Job,
  summary: ProductSummary,
  conventions: Conventions,
): Promise<void> {
  const { state, monitor, discovery, input } = parts;
  const { record, rows, evidence } = readSummary(summary, conventions, input);
  const accepted = (row: ProductRecord): ProductExtraction => ({ status: 'accepted', record: row });
  const product: LoadedProduct = {
    ...requestOf(job),
    reading: { extraction: accepted(record), rows: rows.map(accepted), evidence, variantUrls: [] },
    body: '',
    contentType: null,
    loadedWith: 'http',
    validators: null,
  };
  const needsPage = await monitor.needsPage(product);
  await state.whenWriterHasRoom();
  if (state.isStopped || state.isKnown(job)) return;
  const marksOfHolder = state.storedMarksOf(record.id);
  // The same product again, from another category or another start URL's feed.
  if (marksOfHolder !== undefined && !differsFromMarks(record, marksOfHolder)) return discovery?.finish(job);
  if (needsPage || state.holderOf(record.id)) return void state.enqueue(job);
  if (state.hasAllProducts) return state.stop('maxProducts');

  const [claims, marks] = [rows.flatMap(({ id }) => (id === record.id ? [] : [id])), marksOf(record)];
  state.markKnown(job);
  state.claim(record.id, claims, marks);
  const outcome = await monitor.assess(product);
  const report = discovery?.reports.ofCard(job, record, conventions.canonicalOf(new URL(record.url)));
  state.settle(job, { productId: record.id, claims, marks, report, isUnloaded: true }, { outcome });
}
