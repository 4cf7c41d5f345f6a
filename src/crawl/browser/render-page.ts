import type { Page } from 'playwright';
import type { CookieJar } from 'tough-cookie';
import type { Input } from '../../config/input.js';
import { messageOf } from '../../model/error-message.js';
import { PAGE_LIMITS } from '../../model/limits.js';
import type { HttpClient, HttpResponse } from '../net/http-client.js';
import type { ProxySession } from '../net/proxies.js';
import type { PageReader } from '../reading/page-reader.js';
import type { AssetCache } from './asset-cache.js';
import { awaitProduct, type Snapshot } from './await-product.js';
import { expandListing } from './expand-listing.js';
import { pageHtml } from './in-page.js';
import { PageNetwork } from './page-network.js';
import { PageWatch } from './page-watch.js';
import type { Tab } from './tab.js';

export interface RenderRequest {
  /** The page as HTTP loaded it. */
  document: HttpResponse;
  /** The cookies that its redirects set. */
  cookies: CookieJar | undefined;
  /** The proxy session that loaded it. */
  session: ProxySession | undefined;
  /** The page shows a price without its scripts, and is rendered only because a setting says so. */
  mayReprice: boolean;
  /** Present when a page that is not a product is to be scrolled for links. */
  takeTurn?: () => boolean;
}

export type Rendering =
  | ({ kind: 'rendered'; isCutShort: boolean } & Snapshot)
  | { kind: 'navigated'; url: URL; setCookies: string[] }
  /** Only a crash and a failed request for data are worth another try. */
  | { kind: 'crashed' | 'no-data' | 'stuck' | 'unavailable'; reason: string };

export interface RenderTools {
  input: Input;
  client: HttpClient;
  assets: AssetCache;
  reader: PageReader;
}

/** The share of `requestTimeoutSecs` that is spent waiting for a product that does not come. */
const WAITING_SHARE = 0.5;

/** Shows a document in a tab, and reads it as soon as its product is there. */
export async function renderPage(tab: Tab, request: RenderRequest, tools: RenderTools): Promise<Rendering> {
  const { input, client, assets } = tools;
  const network = new PageNetwork(request.document, request.session, client, assets);
  const watch = new PageWatch(tab.page, network, client.siteConfigs(request.document.url)?.waitForSelector);
  const silence = watch.whenSilentFor(input.requestTimeoutSecs * 1000).then((): Rendering => {
    const within = `within ${input.requestTimeoutSecs} s`;
    return !tab.isShowing || tab.page.isClosed()
      ? { kind: 'crashed', reason: `The browser did not answer ${within}.` }
      : { kind: 'stuck', reason: `The page's scripts did not let it be read ${within}.` };
  });
  try {
    return await Promise.race([show(tab, watch, request, tools), silence]);
  } catch (error) {
    return { kind: 'crashed', reason: `The browser failed on the page: ${messageOf(error).split('\n', 1)[0]}` };
  } finally {
    watch.close();
    network.close();
  }
}

async function show(tab: Tab, watch: PageWatch, request: RenderRequest, tools: RenderTools): Promise<Rendering> {
  const { input, client, reader } = tools;
  const { page } = tab;
  const { mayReprice, takeTurn } = request;
  const { url } = request.document;
  const given = (request.cookies?.getCookiesSync(url.href) ?? []).map(({ key, value }) => [key, value] as const);
  const cookies = [...given, ...Object.entries(client.siteConfigs(url)?.cookies ?? {})];
  await tab.show(url, watch.network, cookies);
  watch.restartClocks();

  const read = async (): Promise<Snapshot> => {
    const html = await page.evaluate<string>(pageHtml(PAGE_LIMITS.bytes));
    const reading = reader.read({ body: html, url: url.href, withLinks: takeTurn !== undefined });
    return { html, reading: await watch.whileWaitingFor(reading) };
  };
  const longestMillis = input.requestTimeoutSecs * 1000 * WAITING_SHARE;
  const shown = await awaitProduct(watch, read, { longestMillis, mayReprice });
  if (!shown) return navigated(page, watch.network.navigation ?? url, url);

  const { extraction } = shown.reading;
  const { failure } = watch.network;
  // Scripts show "not found" whenever a request fails, so such a page says nothing about the product.
  const mayBeErrorPage =
    extraction.status === 'not-a-product' &&
    (extraction.pageKind === 'not-found' || (extraction.pageKind === 'other' && !takeTurn));
  if (failure && mayBeErrorPage) return { kind: 'no-data', reason: `The page shows no product, and ${failure}` };
  const isListing =
    extraction.status === 'not-a-product' && /^(listing|other|needs-browser)$/.test(extraction.pageKind);
  if (!isListing || !takeTurn) return { kind: 'rendered', ...shown, isCutShort: false };
  const { isComplete, hasGrown, nextUrl } = await expandListing(page, watch, takeTurn, url);
  const expanded = await read();
  const { outline } = expanded.reading;
  if (outline && nextUrl) outline.scriptedPageUrls.push(nextUrl.href);
  if (outline && hasGrown) outline.hasScriptedPager = false;
  return { kind: 'rendered', ...expanded, isCutShort: !isComplete };
}

async function navigated(page: Page, target: URL, from: URL): Promise<Rendering> {
  const cookies = await page.context().cookies(from.href);
  return {
    kind: 'navigated',
    url: target,
    setCookies: cookies.map(({ name, value, path }) => `${name}=${value}; Path=${path}`),
  };
}
