import { existsSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { parseSettings, type Settings } from '../config/input.js';
import { InputError } from '../config/input-error.js';
import { checkStartUrl } from '../config/start-url.js';
import { listingExtractionOf } from '../extract/listing-extraction.js';
import type { ParsedReading } from '../extract/page-reading.js';
import { type PageOrigin, readPage } from '../extract/read-page.js';
import { messageOf } from '../model/error-message.js';
import { PAGE_LIMITS } from '../model/limits.js';
import type { NotAProduct } from '../model/record.js';
import { EXIT_CODE } from '../terminal/exit-code.js';
import { Terminal } from '../terminal/terminal.js';
import { jsonLine } from '../terminal/terminal-text.js';
import { explanationText } from './explanation-text.js';
import { readInputFile, readUpTo } from './user-files.js';

interface ExtractFlags {
  url?: string;
  input?: string;
  explain?: boolean;
  listing?: boolean;
  catalogueName?: string;
  storage?: string;
}

type PageReader = (body: Uint8Array, from: PageOrigin) => Promise<ParsedReading>;

type PageSource = { file: string } | { url: string };

/** Stands in for the address of a file that names none. No site config or country matches it. */
const UNKNOWN_ORIGIN = 'https://unknown.invalid';

export async function extract(pages: string[], flags: ExtractFlags): Promise<number> {
  const settings = parseSettings(await readInputFile(flags.input));
  const savedFrom = flags.url === undefined ? undefined : checkedUrlFlag(flags.url);
  const sources = pages.map(sourceOf);
  const terminal = new Terminal();
  const read = await pageReaderFor(flags, settings);
  let loaded = 0;

  for (const [index, source] of sources.entries()) {
    const reading =
      'file' in source
        ? await readFilePage(source.file, savedFrom, read)
        : await readRemotePage(source.url, settings, read);
    if ('status' in reading) {
      terminal.say(`${pages[index]}: ${reading.reason}`);
      await terminal.print(jsonLine(reading));
      if (reading.pageKind === 'not-found') loaded++;
      continue;
    }
    loaded++;
    if (flags.listing) {
      const listing = listingExtractionOf(reading, settings);
      await terminal.print(jsonLine(listing));
      if (listing.products.length === 0) terminal.say(`${pages[index]}: ${whyNoList(reading)}`);
    } else await terminal.print(outputOf(reading, settings, flags.explain ?? false));
    if (reading.needsBrowser)
      terminal.say(`${pages[index]}: This page may need a browser, which only "shelfvote crawl" starts.`);
    if (!process.stdout.writable) break;
  }
  return loaded > 0 ? EXIT_CODE.finished : EXIT_CODE.failed;
}

async function pageReaderFor({ catalogueName, storage }: ExtractFlags, settings: Settings): Promise<PageReader> {
  if (catalogueName === undefined) {
    if (storage !== undefined) throw new InputError('--storage: It says where a catalogue is. Add --catalogue-name.');
    return async (body, from) => readPage(body, from, settings);
  }
  const profileFor = await (await import('./stored-profiles.js')).openStoredProfiles(catalogueName, storage, settings);
  return async (body, from) => readPage(body, { ...from, profile: await profileFor(from.url) }, settings);
}

function whyNoList({ extraction }: ParsedReading): string {
  if (extraction.status !== 'not-a-product') return 'This is the page of one product. Read it without --listing.';
  return /^(listing|other)$/.test(extraction.pageKind) ? 'The page has no list of products.' : extraction.reason;
}

function outputOf(reading: ParsedReading, settings: Settings, explain: boolean): string {
  const extractions = settings.variants === 'rows' && reading.rows.length > 0 ? reading.rows : [reading.extraction];
  if (!explain) return extractions.map(jsonLine).join('');
  const explanation = reading.explain();
  if (process.stdout.isTTY) return extractions.map(jsonLine).join('') + explanationText(explanation);
  return extractions
    .map((extraction, row) => jsonLine(row === 0 ? { ...extraction, explanation } : extraction))
    .join('');
}

function checkedUrlFlag(text: string): string {
  const checked = checkStartUrl(text);
  if ('problem' in checked) throw new InputError([{ key: '--url', message: checked.problem }]);
  return checked.value;
}

/** Every argument is checked before the first is read, so that lines of output match arguments one to one. */
function sourceOf(page: string): PageSource {
  if (page === '-') return { file: page };
  if (existsSync(page)) {
    if (statSync(page).isDirectory())
      throw new InputError(`${page} is a folder. Name the files in it, as in ${page}/*.html.`);
    return { file: page };
  }
  const checked = checkStartUrl(page);
  // A mistyped file name such as `notes.md` or `page.zip` is also a valid host name, and must not be requested.
  const resemblesFile = !page.includes('/');
  if ('value' in checked && !resemblesFile) return { url: checked.value };
  throw new InputError(
    'problem' in checked && page.includes('://') ? checked.problem : `${page}: There is no such file.`,
  );
}

async function readFilePage(file: string, savedFrom: string | undefined, read: PageReader): Promise<ParsedReading> {
  const body = await readUpTo(file, PAGE_LIMITS.bytes);
  if (savedFrom) return read(body, { url: savedFrom });

  const url = `${UNKNOWN_ORIGIN}/${file === '-' ? 'page' : encodeURIComponent(basename(file))}`;
  const reading = await read(body, { url });
  // The address decides the site config, the market and the selected variant, so the page is read again under its own.
  const stated = [
    reading.page?.canonicalUrl,
    ...(reading.page?.meta.get('og:url') ?? []).map((text) => URL.parse(text)),
  ];
  const own = stated.find(
    (address) => address && /^https?:$/.test(address.protocol) && address.origin !== UNKNOWN_ORIGIN,
  );
  return own ? read(body, { url: own.href }) : reading;
}

async function readRemotePage(url: string, settings: Settings, read: PageReader): Promise<ParsedReading | NotAProduct> {
  const { fetchPage } = await import('../crawl/net/fetch-page.js');
  const { pageKindOfStatus } = await import('../crawl/visit/http-status.js');
  try {
    const { status, body, ...from } = await fetchPage(url, settings);
    if (status < 400) return await read(body, from);
    return {
      status: 'not-a-product',
      pageKind: pageKindOfStatus(status) ?? 'other',
      reason: `The server answered ${status}.`,
    };
  } catch (error) {
    if (error instanceof InputError) throw error;
    return { status: 'not-a-product', pageKind: 'other', reason: messageOf(error) };
  }
}
