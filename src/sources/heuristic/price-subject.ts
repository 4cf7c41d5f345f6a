import type { Element } from 'domhandler';
import type { Amount } from '../../page/layout/amounts.js';
import type { Layout } from '../../page/layout/layout.js';
import type { Piece } from '../../page/layout/pieces.js';
import { leadsElsewhere } from '../../page/layout/tiles.js';
import { Zone } from '../../page/layout/zones.js';
import type { Page } from '../../page/page.js';
import { closest, commonAncestor, contains, parentOf, UpTo } from '../../page/tree.js';
import { wordsOf } from '../../values/text.js';
import { hasWording, isOnlyWording } from '../../values/wording.js';
import { placeOfNotice } from './price-absence.js';

/**
 * What the title of an amount's own part of the page names: the product, the product and more ("Kettle: spare lid"),
 * a page elsewhere, or something that its words call an extra or another seller's offer.
 */
type SubjectKind = 'own-name' | 'longer-name' | 'linked-elsewhere' | 'extra' | 'other-seller';

export interface Subject {
  kind: SubjectKind;
  /** The smallest element that holds the title and the amount. */
  part: Element;
}

/** How many pieces of text before an amount are searched for its title. */
const TITLE_REACH = 7;
const LONGEST_TITLE = 160;
const MOST_LEVELS = 7;
const FEWEST_LINK_WORDS = 3;
/**
 * A card's link stands within its first this many pieces of text, which leaves room for an introduction and a badge.
 */
const CARD_OPENING = 3;

export function subjectOf(page: Page, layout: Layout, amount: Amount, nameWords: ReadonlySet<string>): Subject | null {
  const part = ownPartOf(layout, amount);
  if (!part) return null;
  const start = Math.max(layout.placeOf(part), amount.first - TITLE_REACH);
  const previous = layout.amounts.findLast(
    ({ last, amount: value, piece }) => last < amount.first && value !== amount.amount && !(piece.zones & Zone.struck),
  );
  for (let at = amount.first; at >= start; at--) {
    const piece = layout.pieces[at] as Piece;
    const text = at === amount.first ? amount.before : piece.text;
    if (text === '' || text.length > LONGEST_TITLE || piece.zones & ~amount.piece.zones & (Zone.hidden | Zone.dialog))
      continue;
    // Text before the previous amount belongs to that amount, unless it is a heading.
    if (previous && at <= previous.last && !isHeading(piece)) continue;
    const subject = subjectOfTitle(page, layout, piece, text, nameWords);
    if (!subject) continue;
    const shared = commonAncestor(amount.element, piece.element) ?? part;
    const opensCard = piece.control !== amount.piece.control && at - layout.placeOf(shared) < CARD_OPENING;
    if (subject !== 'linked-elsewhere' || opensCard) return { kind: subject, part: shared };
  }
  return null;
}

/** The largest element around the amount, a few levels up, that does not hold the page's heading. */
function ownPartOf({ heading }: Layout, { element }: Amount): Element | null {
  if (!heading || contains(element, heading)) return null;
  let part = element;
  for (let level = 0, outer = parentOf(part); outer && level < MOST_LEVELS; level++, outer = parentOf(outer)) {
    if (contains(outer, heading)) break;
    part = outer;
  }
  return part;
}

function isHeading({ element }: Piece): boolean {
  return closest(element, ({ name }) => /^(h[2-6]|legend|caption)$/.test(name), UpTo.parent) !== null;
}

function subjectOfTitle(
  page: Page,
  layout: Layout,
  piece: Piece,
  text: string,
  nameWords: ReadonlySet<string>,
): SubjectKind | null {
  const says = (topic: 'extra' | 'otherSellers'): boolean =>
    hasWording(text, topic) && !hasWording(layout.name ?? '', topic);
  // A link such as "Order a sample" stands above many an ordinary price.
  const isOwnLine = !piece.control || piece.control.name === 'label' || text !== piece.text;
  if (isOwnLine && says('extra')) return 'extra';
  if (isOwnLine && says('otherSellers')) return 'other-seller';
  const words = new Set(wordsOf(text));
  const shared = [...words].filter((word) => nameWords.has(word)).length;
  if (shared > 0 && shared === nameWords.size)
    return subjectOfName(
      page,
      [...words].filter((word) => !nameWords.has(word)),
    );
  const isLink = piece.control?.name === 'a' && leadsElsewhere(piece.control.attribs.href, page);
  const isName =
    (words.size >= FEWEST_LINK_WORDS || (isLink && followsNotice(page, piece))) &&
    /^[\p{Lu}\p{Lo}\d]/u.test(text) &&
    !isAboutTerms(text);
  return isLink && isName ? 'linked-elsewhere' : null;
}

/** The name with "Buy" before it, or as the title has it, is the same name. One other word may be the brand. */
function subjectOfName(page: Page, addedWords: string[]): SubjectKind | null {
  const title = new Set(addedWords.length > 0 ? wordsOf(page.title) : []);
  const added = addedWords.filter((word) => !title.has(word) && !isOnlyWording(word, 'buy'));
  return added.length === 0 ? 'own-name' : added.length > 1 ? 'longer-name' : null;
}

/** After "sold out", even a short link with a price is what the shop offers instead. */
function followsNotice(page: Page, { index, text }: Piece): boolean {
  return /^[\p{Lu}\p{Lo}].* /u.test(text) && (placeOfNotice(page) ?? Infinity) < index;
}

function isAboutTerms(text: string): boolean {
  const topics = ['reviews', 'shipping', 'priceLabel', 'sellerLabel', 'brandLabel', 'buy', 'instalment'] as const;
  return topics.some((topic) => hasWording(text, topic)) || isOnlyWording(text, 'description');
}
