import type { Element } from 'domhandler';
import { isLocaleSegment } from '../../identity/locale-prefix.js';
import { namesOf, rawNamesOf } from '../../page/layout/names.js';
import { textOf } from '../../page/text.js';
import { closest } from '../../page/tree.js';
import { readButtonWording } from '../../values/availability.js';
import { anyOf, PAGER_NAMES } from '../../values/code-words.js';
import { hasWording, isOnlyWording } from '../../values/wording.js';

/**
 * What a link is for: going to a list's next page, an action such as adding to the basket, or changing the language.
 */
export type LinkPurpose = 'next' | 'action' | 'language';

const PAGER_NAME = new RegExp(`\\b${anyOf(PAGER_NAMES)}\\b`);
const ACTING_NAME =
  /add[-_]?to[-_]?(cart|basket|bag|wish|compare|fav|list)|(link|btn|button|action)[-_ ]*(to)?(wish-?list|compare)|write[-_]?review/i;
const LANGUAGE_NAME = /(^|[^a-z])(lang|languages?|locales?)([^a-z]|$|[-_]?(switch|select|menu|list|nav))/i;
const LABEL = { limit: 50 };
const LEVELS = { toPager: 3, toLanguageSwitch: 3 };

export function purposeOf(link: Element, url: URL, page: URL, isOnProductPage: boolean): LinkPurpose | null {
  const { attribs } = link;
  if (isRelNext(link)) return 'next';
  const text = textOf(link, LABEL);
  if (isLanguageSwitch(link, url)) return 'language';
  const labels = [text, attribs['aria-label'], attribs.title].filter((label) => label && label.length < LABEL.limit);
  const acts = (label = ''): boolean =>
    isOnlyWording(label, 'shopperAction') ||
    (isOnProductPage && url.search !== '' && readButtonWording(label) !== null);
  if (/^(post|put|delete)$/i.test(attribs['data-method'] ?? '') || labels.some(acts)) return 'action';
  if (ACTING_NAME.test(rawNamesOf(link)) && (url.search || isOnProductPage)) return 'action';
  return !isOnProductPage &&
    isPagingLabel(link, attribs['aria-label'] ?? text) &&
    (isInPager(link) || sharesPathStem(url, page))
    ? 'next'
    : null;
}

export function isRelNext({ attribs }: Element): boolean {
  return /\bnext\b/i.test(attribs.rel ?? '');
}

export function isInPager(element: Element): boolean {
  return closest(element, (part) => part.name !== 'body' && PAGER_NAME.test(namesOf(part)), LEVELS.toPager) !== null;
}

/** Whether a control's label is an arrow such as "›", or words such as "Next page". */
export function saysNextPage(label: string): boolean {
  return /^[>›»→]$/.test(label) || hasWording(label, 'nextPage');
}

function isPagingLabel(link: Element, label: string): boolean {
  if (/^\d{1,4}$/.test(label)) return isInPager(link);
  return saysNextPage(label) || isOnlyWording(label, 'loadMore');
}

/** "Show more" under a promotion leads to another list. A list's own pages share the stem of their paths. */
function sharesPathStem(link: URL, page: URL): boolean {
  return link.pathname.startsWith(page.pathname.replace(/(\/page)?([/_-][a-z]?\d+)?(\.\w+|\/)?$/i, ''));
}

/** A bookshop has a category "Languages", so the link must lead to a language's prefix, or say which it has. */
function isLanguageSwitch(link: Element, { pathname }: URL): boolean {
  const prefix = /^\/([a-z]{2}(?:[-_][a-z]+)?)(\/?$|\/)/i.exec(pathname);
  if (!prefix || !isLocaleSegment(prefix[1]?.toLowerCase())) return false;
  const isSwitch = (part: Element): boolean => !/^(body|html)$/.test(part.name) && LANGUAGE_NAME.test(rawNamesOf(part));
  return (
    link.attribs.hreflang !== undefined ||
    closest(link, isSwitch, LEVELS.toLanguageSwitch) !== null ||
    isLanguageName(textOf(link, LABEL), prefix[1] as string)
  );
}

/**
 * Whether the label names the language, as "Deutsch" or "DE" does for `/de/`. "IT" does not count, since it is also a
 * category.
 */
function isLanguageName(label: string, prefix: string): boolean {
  if (label === '' || label.includes(' ')) return false;
  const code = prefix.slice(0, 2).toLowerCase();
  let names = languageNames.get(code);
  if (!names) {
    const namesIn = [code, 'en'].map((language) => new Intl.DisplayNames(language, { type: 'language' }).of(code));
    names = [...namesIn, code === 'it' ? '' : code].map((name = '') => name.toLowerCase());
    languageNames.set(code, names);
  }
  return names.includes(label.toLowerCase());
}

const languageNames = new Map<string, string[]>();
