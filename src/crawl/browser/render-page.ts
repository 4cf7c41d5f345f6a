import type { BrowserContext, Page } from 'playwright';
import type { CookieJar } from 'tough-cookie';
import type { Input } from '../../config/input.js';
import type { PageReading } from '../../extract/page-reading.js';
import { readPage } from '../../extract/read-page.js';
import { PAGE_LIMITS } from '../../model/limits.js';
import type { HttpClient, HttpResponse } from '../net/http-client.js';
import { messageOf } from '../secrets.js';
import type { AssetCache } from './asset-cache.js';
import { expandListing } from './expand-listing.js';
import { pageHtml, WATCH_PAGE } from './in-page.js';
import { PageNetwork } from './page-network.js';
import { type Activity, PageWatch } from './page-watch.js';

export interface RenderRequest {
  /** The page as HTTP loaded it. */
  document: HttpResponse;
  /** Those that its redirects set. */
  cookies: CookieJar | undefined;
  /** Present when a page that is not a product is to be scrolled for links. */
  takeTurn?: () => boolean;
}

export type Rendering =
  | { kind: 'rendered'; html: string; reading: PageReading; isCutShort: boolean }
  | { kind: 'navigated'; url: URL; setCookies: string[] }
  /** Only a crash is worth another try. */
  | { kind: 'crashed' | 'stuck' | 'unavailable'; reason: string };

export interface RenderTools {
  input: Input;
  client: HttpClient;
  assets: AssetCache;
}

/** How long a page that keeps changing is left between two readings. */
const READ_AT_LEAST_EVERY_MILLIS = 700;
/** How long a page that shows its price may go on, if it still has calls under way. */
const PRICE_GRACE_MILLIS = 1_000;
/** The share of `requestTimeoutSecs` that is spent waiting for a product. The rest is left for reading the page. */
const WAITING_SHARE = 0.5;

/** Shows a document in a blank page, and reads it as soon as its product is there. */
export async function renderPage(page: Page, request: RenderRequest, tools: RenderTools): Promise<Rendering> {
  const { requestTimeoutSecs } = tools.input;
  const network = new PageNetwork(request.document, tools.client, tools.assets);
  const watch = new PageWatch(page, network, tools.client.siteConfigs(request.document.url)?.waitForSelector);
  try {
    const stuck = watch.whenSilentFor(requestTimeoutSecs * 1000).then(
      (): Rendering => ({
        kind: 'stuck',
        reason: `The page's scripts did not let it be read within ${requestTimeoutSecs} s.`,
      }),
    );
    return await Promise.race([show(page, watch, request, tools), stuck]);
  } catch (error) {
    return { kind: 'crashed', reason: `The browser failed on the page: ${messageOf(error).split('\n', 1)[0]}` };
  } finally {
    watch.close();
    network.close();
  }
}

async function show(
  page: Page,
  watch: PageWatch,
  request: RenderRequest,
  { input, client }: RenderTools,
): Promise<Rendering> {
  const { url } = request.document;
  const { network } = watch;
  const given = (request.cookies?.getCookiesSync(url.href) ?? []).map(({ key, value }) => [key, value] as const);
  const cookies = [...given, ...Object.entries(client.siteConfigs(url)?.cookies ?? {})];
  await Promise.all([network.attach(page), page.addInitScript(WATCH_PAGE), setCookies(page.context(), url, cookies)]);
  await page.goto(url.href, { waitUntil: 'commit', timeout: 0 });

  const read = async (): Promise<{ html: string; reading: PageReading }> => {
    const html = await page.evaluate<string>(pageHtml(PAGE_LIMITS.bytes));
    return { html, reading: readPage(html, { url: url.href }, input) };
  };
  const deadline = performance.now() + input.requestTimeoutSecs * 1000 * WAITING_SHARE;
  let last: (Awaited<ReturnType<typeof read>> & { changes: number }) | undefined;
  let readAt = performance.now();
  let pricedAt = Infinity;
  for (;;) {
    const activity = await watch.next();
    if (network.navigation) return navigated(page, network.navigation, url);
    const isLate = performance.now() > deadline;
    const isDue = activity.quietMillis > 0 || performance.now() - readAt > READ_AT_LEAST_EVERY_MILLIS;
    if (activity.changes !== last?.changes && (isLate || (isDue && activity.hasSelector))) {
      last = { ...(await read()), changes: activity.changes };
      readAt = performance.now();
      if (last.reading.evidence && !last.reading.needsBrowser) pricedAt = Math.min(pricedAt, readAt);
    }
    if (isLate || (last && activity.hasSelector && isFinished(last.reading, activity, network, pricedAt))) break;
  }

  const shown = last ?? (await read());
  const { extraction, needsBrowser } = shown.reading;
  const isListing =
    extraction.status === 'not-a-product' && (needsBrowser || /^(listing|other)$/.test(extraction.pageKind));
  if (!isListing || !request.takeTurn) return { kind: 'rendered', ...shown, isCutShort: false };
  const isComplete = await expandListing(page, watch, request.takeTurn);
  return { kind: 'rendered', ...(await read()), isCutShort: !isComplete };
}

/** The longer the page has had nothing to show, the more it is worth waiting for. */
function isFinished(
  { extraction, needsBrowser }: PageReading,
  activity: Activity,
  network: PageNetwork,
  pricedAt: number,
): boolean {
  const { quietMillis, restMillis, hasTimers } = activity;
  if (needsBrowser) return !hasTimers && restMillis >= 300 && !network.isBusy();
  if (extraction.status === 'not-a-product') {
    if (extraction.pageKind === 'too-large' || extraction.pageKind === 'blocked') return true;
    return restMillis >= (hasTimers && extraction.pageKind !== 'listing' ? 3_000 : 300);
  }
  // A call under way may bring the final price or the stock, and so may a doubtful page's next change.
  if (extraction.status === 'quarantined')
    return performance.now() - pricedAt >= 3 * PRICE_GRACE_MILLIS || (restMillis >= 300 && !hasTimers);
  return performance.now() - pricedAt >= PRICE_GRACE_MILLIS || (quietMillis > 0 && !network.hasCalls);
}

async function navigated(page: Page, target: URL, from: URL): Promise<Rendering> {
  const cookies = await page.context().cookies(from.href);
  return {
    kind: 'navigated',
    url: target,
    setCookies: cookies.map(({ name, value, path }) => `${name}=${value}; Path=${path}`),
  };
}

/** Scripts read the market from `document.cookie` too. */
async function setCookies(context: BrowserContext, url: URL, cookies: (readonly [string, string])[]): Promise<void> {
  if (cookies.length > 0) await context.addCookies(cookies.map(([name, value]) => ({ name, value, url: url.origin })));
}
