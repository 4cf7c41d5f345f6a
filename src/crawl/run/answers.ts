import type { Input } from '../../config/input.js';
import { downloadAddressOf } from '../../config/list-address.js';
import { checkOwnGtin } from '../../config/own-products/cells.js';
import { type OwnProduct, unlistedRivalUrls } from '../../config/own-products/schema.js';
import { parseOwnProducts } from '../../config/own-products/table.js';
import { rowCountOf } from '../../model/storage.js';
import type { RunResults } from '../../output/shard-results.js';
import type { CrawlFacts, Summary } from '../../output/summary.js';
import { concludeRun } from '../../pricing/conclude-run.js';
import type { FinishedRun } from '../../pricing/finished-run.js';
import type { Start } from '../jobs/job.js';
import { downloadOwnList, webhookPoster } from '../net/user-endpoints.js';
import { appendRows } from '../writer/append-rows.js';
import { retryingStorages } from '../writer/retrying-storages.js';
import { withRetries } from '../writer/storage-errors.js';
import type { CrawlHost, Log } from './crawl-host.js';
import { withoutQuery } from './secrets.js';

const MOST_PROBLEMS_LISTED = 1_000;

export interface OwnProducts {
  products: OwnProduct[];
  problems: CrawlFacts['inputProblems'];
  /** The rivals' pages that a downloaded list names. Like those of a URL list, they may not be private addresses. */
  listedStarts: Start[];
}

type AnswerHost = Pick<CrawlHost, 'storages' | 'resolveHost' | 'inputProblems' | 'onChange' | 'onComparison'>;

/** The user's own products, from the input and from `ownProductsUrl`. It throws before any shop is asked for a page. */
export async function loadOwnProducts(input: Input, host: AnswerHost): Promise<OwnProducts> {
  const { ownProducts = [], ownProductsUrl: url } = input;
  const problems = [...(host.inputProblems ?? [])];
  const given = ownProducts.map(({ gtin, ...product }, index): OwnProduct => {
    const checked = gtin === undefined ? null : checkOwnGtin(gtin);
    if (checked && 'value' in checked) return { ...product, gtin: checked.value };
    if (checked) problems.push({ source: `ownProducts[${index}]`, line: null, message: checked.problem });
    return product;
  });
  if (url === undefined) return { products: given, problems, listedStarts: [] };

  const source = withoutQuery(url);
  const list = parseOwnProducts(await downloadOwnList(downloadAddressOf(url), input, host), source);
  return {
    products: list.products,
    problems: problems.concat(list.problems.map((problem) => ({ source, ...problem }))),
    listedStarts: unlistedRivalUrls(input.startUrls, list.products).map((inputUrl) => ({ inputUrl, userData: null })),
  };
}

/** Gives `concludeRun` this host's storages and network, and writes all that a run leaves besides its rows. */
export function writeAnswers(
  results: RunResults,
  input: Input,
  own: OwnProducts,
  host: AnswerHost & Pick<FinishedRun, 'read'> & { log: Log },
): Promise<Summary> {
  const storages = retryingStorages(host.storages);
  const problems = input.parentRunId ? [] : own.problems;
  const unlisted = problems.length - MOST_PROBLEMS_LISTED;
  const facts = {
    ...results.facts,
    inputProblems: [...problems.slice(0, MOST_PROBLEMS_LISTED), ...results.facts.inputProblems],
    hints: [
      ...results.facts.hints,
      ...(unlisted > 0 ? [`${unlisted} more lines of your products have problems.`] : []),
    ],
  };
  return concludeRun(
    { ...results, facts },
    {
      settings: input,
      ownProducts: own.products,
      storages,
      post: webhookPoster(input, host),
      read: host.read,
      log: host.log,
      onChange: host.onChange,
      onComparison: host.onComparison,
      async storeComparison(rows) {
        const dataset = await storages.openComparison();
        const lookFirst = (await withRetries(() => rowCountOf(dataset))) > 0;
        await appendRows(dataset, [...rows], { from: 0, keyOf: ({ sku }) => String(sku), lookFirst });
      },
    },
  );
}
