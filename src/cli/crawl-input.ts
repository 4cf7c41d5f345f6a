import { existsSync } from 'node:fs';
import { type Input, parseInput } from '../config/input.js';
import { InputError } from '../config/input-error.js';
import { parseInputJson } from '../config/input-json.js';
import { parseOwnProducts } from '../config/own-products/table.js';
import { checkStartUrl } from '../config/start-url.js';
import { parseUrlList } from '../config/url-list.js';
import type { CrawlFacts } from '../output/summary.js';
import { describeInputProblem } from '../terminal/run-text.js';
import { readInputFile, readUserFile } from './user-files.js';

const MOST_PROBLEMS_SHOWN = 5;

export interface InputFlags {
  input?: string;
  urls?: string[];
  own?: string;
  mode?: string;
  depth?: string;
  browser?: string;
  catalogueName?: string;
  maxProducts?: string;
  maxPages?: string;
}

/** The actor input that a command line stands for, and the lines of its URL lists that could not be used. */
export async function readCrawlInput(
  urls: string[],
  flags: InputFlags,
): Promise<{ input: Input; unusedLines: string[]; ownProblems: CrawlFacts['inputProblems'] }> {
  const { mode, depth, browser, catalogueName, maxProducts, maxPages } = flags;
  const { keys: own, problems: ownProblems } = await readOwnList(flags.own);
  const fromFile = { ...(await readInputFile(flags.input)), ...own };
  const fromFlags = {
    mode,
    depth,
    browser,
    catalogueName,
    maxProducts: parseCountFlag(maxProducts),
    maxPages: parseCountFlag(maxPages),
  };

  let startUrls: unknown[] = urls.map(checkedUrl);
  let unusedLines: string[] = [];
  for (const source of flags.urls ?? []) {
    if (/^https?:\/\//i.test(source)) {
      startUrls.push({ requestsFromUrl: source });
      continue;
    }
    const { entries, problems } = parseUrlList(await readUserFile(source));
    const lines = problems.map((problem) => describeInputProblem({ source, ...problem }));
    if (entries.length === 0)
      throw new InputError([`${source} holds no URL.`, ...lines.slice(0, MOST_PROBLEMS_SHOWN)].join('\n  '));
    startUrls = startUrls.concat(entries);
    unusedLines = unusedLines.concat(lines);
  }
  if (startUrls.length === 0 && (fromFile.startUrls ?? fromFile.ownProducts ?? fromFile.ownProductsUrl) === undefined) {
    const again = 'Give a URL, a list with --urls FILE or --own FILE, or "startUrls" in --input FILE.';
    throw new InputError(`There is nothing to crawl. ${again} With --resume, repeat those of the interrupted run.`);
  }

  // As with every flag, URLs on the command line take the place of the file's.
  const given = Object.entries({ ...fromFlags, startUrls: startUrls.length > 0 ? startUrls : undefined });
  const input = parseInput({ ...fromFile, ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) });
  return { input, unusedLines, ownProblems };
}

/** The input keys that `--own` stands for. It replaces both `ownProducts` and `ownProductsUrl` of the input file. */
async function readOwnList(
  source: string | undefined,
): Promise<{ keys: Record<string, unknown>; problems: CrawlFacts['inputProblems'] }> {
  if (source === undefined) return { keys: {}, problems: [] };
  if (/^https?:\/\//i.test(source)) return { keys: { ownProducts: undefined, ownProductsUrl: source }, problems: [] };
  const bytes = await readUserFile(source);
  const { products, problems } = source.endsWith('.json')
    ? { products: parseInputJson(bytes, source), problems: [] }
    : parseOwnProducts(bytes, source);
  return {
    keys: { ownProducts: products, ownProductsUrl: undefined },
    problems: problems.map((problem) => ({ source, ...problem })),
  };
}

function checkedUrl(text: string): string {
  const checked = checkStartUrl(text);
  if ('value' in checked) return checked.value;
  const advice = existsSync(text) ? ' For a file, use --urls (a list), --input (settings) or "extract" (a page).' : '';
  throw new InputError(checked.problem + advice);
}

/** Anything but digits is passed on as it is, for the input's own check to refuse. */
function parseCountFlag(text: string | undefined): number | string | undefined {
  return text !== undefined && /^\d+$/.test(text) ? Number(text) : text;
}
