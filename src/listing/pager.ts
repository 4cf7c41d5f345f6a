import type { Element } from 'domhandler';
import { kindOfParameter } from '../identity/parameters.js';
import { routeOf } from '../identity/url-parts.js';
import { layoutOf } from '../page/layout/layout.js';
import { namesOf } from '../page/layout/names.js';
import { Zone } from '../page/layout/zones.js';
import type { Page } from '../page/page.js';
import { textOf } from '../page/text.js';
import { closest, contains, orderOf, UpTo } from '../page/tree.js';
import { resolveUrl } from '../page/urls.js';
import { anyOf, PAGE_NUMBER_WORDS, PAGER_NAMES } from '../values/code-words.js';
import { hasWording } from '../values/wording.js';

const PAGER_NAME = new RegExp(`\\b${anyOf(PAGER_NAMES, 'pages')}\\b`);
const NEXT_NAME = /\bnext\b/;
export const NEXT_SIGN = /^[>›→❯]$/;
/** `»` leads to the last page where `›` stands beside it, and else to the next. */
const DOUBLE_SIGN = /^(»|>>)$/;
const LABEL = { limit: 40 };
/** How many ancestors of a link are searched for a class such as `pagination`. */
const PAGER_LEVELS = 4;
/** How many ancestors of a page number are searched for a class such as `current`. */
const CURRENT_MARK_LEVELS = 2;
const PAGE_PARAMETER = anyOf(PAGE_NUMBER_WORDS, 'p|pg|paged|page_?(?:no|num\\w*|idx|index)');
const PAGE_NUMBER_IN_URL = new RegExp(`(?:[?&]${PAGE_PARAMETER}=|/${anyOf(PAGE_NUMBER_WORDS)}[/-]?)(\\d+)`, 'i');

/** The address of the list's next page, from the surest sign that the page has. `cards` are in document order. */
export function findNextPage(page: Page, cards: Element[]): string | null {
  const pagerTargetOf = ({ attribs }: Element): string | null => {
    const url = resolveUrl(attribs.href, page.baseUrl);
    if (!url || (url.hostname !== (page.canonicalUrl?.hostname ?? '') && url.hostname !== page.url.hostname))
      return null;
    url.hash = routeOf(url);
    return url.href === page.url.href || attribs.href?.trim() === '#' ? null : url.href;
  };
  const first = (elements: Element[]): string | null => elements.map(pagerTargetOf).find(Boolean) ?? null;
  const stated = first([...page.links, ...page.anchors].filter(({ attribs }) => /\bnext\b/i.test(attribs.rel ?? '')));
  if (stated) return stated;

  const labelled = outside(page.anchors, cards)
    .filter((anchor) => !/\bdisabled\b/.test(anchor.attribs.class ?? ''))
    .map((anchor) => ({ anchor, text: textOf(anchor, LABEL) }));
  const where = (test: (text: string, anchor: Element) => boolean): string | null =>
    first(labelled.filter(({ text, anchor }) => test(text, anchor)).map(({ anchor }) => anchor));
  const marked = markedPageOf(page);
  const current = marked ?? pageNumberOf(page.url);
  const nextNumber = current === null ? '' : String(current + 1);
  const isInContent = (anchor: Element): boolean =>
    !(layoutOf(page).zonesOf(anchor) & Zone.frame) || hasPagerAncestor(anchor);
  const listPath = page.url.pathname.replace(/\/page\/.*/, '');
  const isOnThisList = ({ attribs }: Element): boolean =>
    !!resolveUrl(attribs.href, page.baseUrl)?.pathname.startsWith(listPath);
  const lastCard = cards.at(-1);
  const byNumber = (): string | null =>
    where((text, anchor) => !!text && text === nextNumber && (hasPagerAncestor(anchor) || hasPageNumber(anchor, text)));
  const followsCards = (anchor: Element): boolean => !!lastCard && orderOf(anchor) > orderOf(lastCard);
  return (
    // The number after the marked one is tried first, since the "next" link of some pagers skips ten pages.
    (marked === null ? null : byNumber()) ??
    where((text, anchor) => isLabelledNext(text, anchor) && isInContent(anchor)) ??
    where((text, anchor) => (NEXT_SIGN.test(text) || isNamedNext(anchor)) && hasPagerAncestor(anchor)) ??
    byNumber() ??
    where((_, anchor) => hasPageNumber(anchor, nextNumber) && isOnThisList(anchor)) ??
    where((text, anchor) => DOUBLE_SIGN.test(text) && hasPagerAncestor(anchor)) ??
    where((text, anchor) => followsCards(anchor) && hasWording(text, 'loadMore') && isOnThisList(anchor))
  );
}

/** The anchors that are in no card. Both lists are in document order. */
function outside(anchors: Element[], cards: Element[]): Element[] {
  let at = 0;
  return anchors.filter((anchor) => {
    while (cards[at + 1] && orderOf(cards[at + 1] as Element) <= orderOf(anchor)) at++;
    return !cards[at] || !contains(cards[at] as Element, anchor);
  });
}

/** The number that the pager marks as the current one. */
function markedPageOf(page: Page): number | null {
  const marked = layoutOf(page).pieces.find(
    ({ text, element, control, zones }) =>
      /^\d{1,4}$/.test(text) &&
      !(zones & Zone.option) &&
      (!control || closest(element, isMarkedCurrent, CURRENT_MARK_LEVELS) !== null) &&
      (closest(element, isMarkedCurrent, CURRENT_MARK_LEVELS) !== null || /^(strong|b|em)$/.test(element.name)) &&
      hasPagerAncestor(element),
  );
  return marked ? Number(marked.text) : null;
}

/** `null` where the address counts in another way, as `?start=48` does. */
function pageNumberOf(url: URL): number | null {
  const stated = PAGE_NUMBER_IN_URL.exec(url.href)?.[1];
  if (stated) return Number(stated);
  return [...url.searchParams.keys()].some((name) => kindOfParameter(name) === 'paging') ? null : 1;
}

function isMarkedCurrent(element: Element): boolean {
  return (
    element.attribs['aria-current'] !== undefined || /\b(current|active|selected|this|on)\b/.test(namesOf(element))
  );
}

function hasPagerAncestor(element: Element): boolean {
  const isPager = (part: Element): boolean =>
    part.name !== 'body' && PAGER_NAME.test(`${namesOf(part)} ${part.attribs['aria-label']?.toLowerCase() ?? ''}`);
  return closest(element, isPager, PAGER_LEVELS) !== null;
}

function hasPageNumber({ attribs }: Element, number: string): boolean {
  return PAGE_NUMBER_IN_URL.exec(attribs.href ?? '')?.[1] === number;
}

function isLabelledNext(text: string, { attribs }: Element): boolean {
  return [text, attribs['aria-label'], attribs.title].some((label) => label && hasWording(label, 'nextPage'));
}

function isNamedNext(anchor: Element): boolean {
  return closest(anchor, (part) => NEXT_NAME.test(namesOf(part)), UpTo.parent) !== null;
}
