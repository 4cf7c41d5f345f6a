import type { Element } from 'domhandler';
import type { Availability } from '../model/fields.js';
import { isHeading, TITLE_NAME } from '../page/cards/card-links.js';
import type { CardElement } from '../page/cards/card-lists.js';
import type { Amount } from '../page/layout/amounts.js';
import type { Layout } from '../page/layout/layout.js';
import { rawNamesOf } from '../page/layout/names.js';
import type { Piece } from '../page/layout/pieces.js';
import { elementsNamed, type Page } from '../page/page.js';
import { textOf } from '../page/text.js';
import { closest, contains, within } from '../page/tree.js';
import { resolveUrl } from '../page/urls.js';
import { isUnavailable, readButtonWording, readStockWording } from '../values/availability.js';
import { anyOf, BRAND_WORDS } from '../values/code-words.js';
import { collapseSpace, comparableText } from '../values/text.js';
import { amountsIn, UNSEEN } from './card-price.js';

const LONGEST_NAME = 300;
/** A title is searched for missing spaces in at most this many of its pieces of text. */
const MOST_TITLE_PARTS = 6;
const LONGEST_NOTICE = 40;
/** How many ancestors of a piece of text are searched for the card's heading. */
const HEADING_LEVELS = 3;
/** How many ancestors of a piece of text are searched for a class such as `product-title`. */
const TITLE_CLASS_LEVELS = 2;
const NOT_A_NAME = new RegExp(
  anyOf(BRAND_WORDS, 'company|seller|shop[-_]?name|categor|price|badge|label|sr-only|visually-?hidden'),
  'i',
);
const NAME_SCORES = { inLink: 2, heading: 3, titleClass: 2, matchesAltText: 3, length: 2, namedOtherwise: -6 } as const;
/** A text of this length gets the whole of `NAME_SCORES.length`. */
const FULL_LENGTH = 30;
const CUT_OFF = /\s?(\.{2,3}|…)$/;

function piecesOf(layout: Layout, card: Element): Piece[] {
  const unseen = UNSEEN & ~layout.zonesOf(card);
  return layout.pieces.slice(layout.placeOf(card), layout.placeAfter(card)).filter(({ zones }) => !(zones & unseen));
}

function picturesOf(page: Page, card: Element): Element[] {
  return within(card, elementsNamed(page, 'img'), (image) => image);
}

/** The card's title, completed from its link's or picture's description where the page cut it short. */
export function readCardName(page: Page, layout: Layout, { element: card, links }: CardElement): string | null {
  const described = [
    ...links.flatMap(({ element }) => [element.attribs.title, element.attribs['aria-label']]),
    ...picturesOf(page, card).map(({ attribs }) => attribs.alt),
  ].flatMap((text) => collapseSpace(text ?? '').slice(0, LONGEST_NAME) || []);
  const descriptions = new Set(described.map(comparableText));
  const isUnseen = (part: Element): boolean => (layout.zonesOf(part) & ~layout.zonesOf(card) & UNSEEN) !== 0;

  const amounts = amountsIn(layout, card).map((index) => layout.amounts[index] as Amount);
  const isInCard = (part: Element): boolean => part !== card && contains(card, part);
  let best: { text: string; score: number } | undefined;
  for (const piece of piecesOf(layout, card)) {
    const own = amounts.find(({ first, last }) => first <= piece.index && piece.index <= last);
    if (own ? !/\p{L}{3}/u.test(own.before + own.after) : !/[\p{L}\d]{2}/u.test(piece.text)) continue;
    const heading = closest(piece.element, (part) => isHeading(part) && isInCard(part), HEADING_LEVELS);
    const titled = closest(
      piece.element,
      (part) => isInCard(part) && TITLE_NAME.test(rawNamesOf(part)),
      TITLE_CLASS_LEVELS,
    );
    const link = links.find(({ element }) => contains(element, piece.element));
    if (!heading && !titled && readButtonWording(piece.text)) continue;
    // The whole title element is read if it holds no price, so that a search term in bold does not split the name.
    const holder = [heading, titled, link?.hasPicture ? null : link?.element].find(
      (part) => part && !amounts.some((amount) => amount.piece !== piece && contains(part, amount.element)),
    );
    const text = holder ? spacedTitleOf(layout, holder, isUnseen) : piece.text.slice(0, LONGEST_NAME);
    const isOther = NOT_A_NAME.test(rawNamesOf(heading ?? titled ?? piece.element)) || /[:：]$/.test(text);
    const score =
      (link ? NAME_SCORES.inLink : 0) +
      (heading ? NAME_SCORES.heading : titled ? NAME_SCORES.titleClass : 0) +
      (descriptions.has(comparableText(text)) ? NAME_SCORES.matchesAltText : 0) +
      (isOther ? NAME_SCORES.namedOtherwise : 0) +
      NAME_SCORES.length * Math.min(1, text.length / FULL_LENGTH);
    if (!best || score > best.score) best = { text, score };
  }
  if (!best || (best.score < NAME_SCORES.inLink && described[0])) return described[0] ?? null;
  const opening = best.text.replace(CUT_OFF, '');
  return (opening !== best.text && described.find((text) => text.startsWith(opening))) || best.text;
}

/**
 * The title's text, with spaces restored. A style sheet may put the brand on a line of its own, so that the markup
 * reads "AcmeKettle".
 */
function spacedTitleOf(layout: Layout, holder: Element, isUnseen: (part: Element) => boolean): string {
  let title = textOf(holder, { limit: LONGEST_NAME, skip: isUnseen });
  const parts = piecesOf(layout, holder)
    .slice(0, MOST_TITLE_PARTS)
    .map(({ text }) => text);
  for (const [at, part] of parts.entries()) {
    const previous = parts[at - 1];
    if (previous && /\p{L}{2}$/u.test(previous) && /^\p{Lu}/u.test(part))
      title = title.replace(previous + part, () => `${previous} ${part}`);
  }
  return title;
}

const DECORATION =
  /(?<![a-z])(logo|icons?|sprite|badges?|flags?|spinner|loading|blank|spacer)(?![a-z])|placeholder|\.svg/i;
/** Lazy loaders keep the real address in an attribute of their own. */
const ADDRESS_ATTRIBUTES = ['data-src', 'data-original', 'data-lazy-src', 'data-image', 'src', 'data-srcset', 'srcset'];

export function readCardImage(page: Page, { element: card, links }: CardElement): string | null {
  const pictures = picturesOf(page, card);
  const linked = pictures.filter((image) => links.some(({ element }) => contains(element, image)));
  for (const { attribs } of [...linked, ...pictures]) {
    const address = ADDRESS_ATTRIBUTES.map((name) =>
      name.endsWith('srcset') ? attribs[name]?.trim().split(/\s/, 1)[0] : attribs[name],
    ).find((text) => text && !text.startsWith('data:') && !text.includes('{') && !DECORATION.test(text));
    const url = resolveUrl(address, page.baseUrl);
    if (url) return url.href;
  }
  return null;
}

/** WooCommerce and its like put the stock in the card's class. */
const STOCK_OF_CLASS: [RegExp, Availability][] = [
  [/(^|\s)(out-?of-?stock|sold-?out)(\s|$)/i, 'OutOfStock'],
  [/(^|\s)onbackorder(\s|$)/, 'BackOrder'],
  [/(^|\s)in-?stock(\s|$)/i, 'InStock'],
];

/** What the card's class, notice or button says of stock. `null` when they say nothing, or disagree. */
export function readCardStock(layout: Layout, card: Element, name: string | null): Availability | null {
  const named = STOCK_OF_CLASS.find(([pattern]) => pattern.test(card.attribs.class ?? ''))?.[1];
  if (named) return named;
  let [notice, canBuy]: [Availability | null, boolean] = [null, false];
  for (const { text, control } of piecesOf(layout, card)) {
    if (text.length > LONGEST_NOTICE || name?.includes(text) || control?.name === 'label') continue;
    if (control && control.attribs.disabled === undefined && readButtonWording(text) === 'buy') canBuy = true;
    else notice ??= readStockWording(text);
  }
  // Themes keep a "Sold out" badge on every card and hide it with a style sheet.
  if (canBuy && isUnavailable(notice)) return null;
  return notice ?? (canBuy ? 'InStock' : null);
}
