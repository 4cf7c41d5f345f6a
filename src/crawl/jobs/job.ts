import type { CookieJar } from 'tough-cookie';
import type { ProbeAnswer } from '../../catalogue/monitor.js';
import type { PageRequest } from '../../model/outcome.js';
import type { ProxySession } from '../net/proxies.js';

/** The entry of the user's list that led to a page. */
export type Start = Omit<PageRequest, 'url'>;

/**
 * Why a URL is asked for. `list`, `sitemap` and `feed` are files, and the rest are pages: a start URL, one that
 * discovery found, or a product that an earlier run or a feed names, whose links are not followed.
 */
export type JobKind = 'list' | 'sitemap' | 'feed' | 'start' | 'found' | 'recheck';

/** One URL to load, from the first attempt to its outcome. */
export interface Job extends PageRequest {
  kind: JobKind;
  /** Names the job in the ledger. */
  key: string;
  /** For a start URL that is listed more than once: all the entries that name its page, this one too. */
  listedAs?: Start[];
  /** Present when the page is loaded only to tell the catalogue what it shows. Nothing of it is stored or counted. */
  probe?: { answer?: ProbeAnswer };
  /** Absent until the job's first attempt. */
  attempt?: Attempt;
}

export interface Attempt {
  /** Where redirects have led so far. */
  url: URL;
  redirects: number;
  failures: number;
  throttles: number;
  /** Cookies last for one page's redirects only, so that no page can change the market of the next. */
  cookies?: CookieJar;
  /** The proxy session for the page, its redirects and its requests from the browser. Absent without a proxy. */
  session?: ProxySession;
  /** A 304 could not be used. */
  unconditional?: boolean;
}

export function isPageJob({ kind }: Job): boolean {
  return kind !== 'list' && kind !== 'sitemap' && kind !== 'feed';
}

export function requestOf({ url, inputUrl, userData }: PageRequest): PageRequest {
  return { url, inputUrl, userData };
}
