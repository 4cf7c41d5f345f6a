import type { Searchable, ViewContext } from './view.js';
import * as views from './view.js';

const { hostName } = views;

/** A row as the filter compares it. */
export interface Indexed {
  sites: string[];
  pages: string[];
  text: string;
}

export type Matches = (row: Indexed) => boolean;

/** Lower case and without accents, so that "müller" and "muller" find each other. */
function foldText(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}

/** Repeats `siteOf` of identity/shop.ts, since this file runs in the report's page and cannot import from there. */
function withoutWww(host: string): string {
  return host.replace(/^www\./, '');
}

/** An address without its scheme, query and last slash, since a pasted one differs in those. */
function pageOf(url: string): string {
  return withoutWww(url.replace(/^https?:\/\/|[?#].*/gi, '').toLowerCase()).replace(/\/$/, '');
}

export function indexed({ hosts, urls, text }: Searchable, context: ViewContext): Indexed {
  const pages = urls.map(pageOf);
  const names = hosts.flatMap((host) => [host, hostName(host, context)]);
  return { sites: hosts.map(withoutWww), pages, text: foldText([text, ...names, ...pages].join(' ')) };
}

/**
 * Turns the typed text into a test for rows. A URL finds its page in lists of pages, and its shop in the others. Any
 * other text matches if all its words occur.
 */
export function matcherOf(typed: string): Matches | null {
  const text = typed.trim();
  if (text === '') return null;
  const address = /^https?:\/\//i.test(text) ? text : /^www\.\S+\.|^\S+\.\p{L}{2,}\//u.test(text) && `https://${text}`;
  if (address && URL.canParse(address)) {
    const url = new URL(address);
    const [site, page] = [withoutWww(url.host), pageOf(url.href)];
    return ({ sites, pages }) =>
      page === site || pages.length === 0 ? sites.includes(site) : pages.some((other) => other.startsWith(page));
  }
  const words = foldText(text).split(/\s+/);
  return (row) => words.every((word) => row.text.includes(word));
}

export const IN_BROWSER = { foldText, withoutWww, pageOf, indexed, matcherOf };
