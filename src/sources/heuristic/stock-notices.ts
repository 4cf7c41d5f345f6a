import type { Element } from 'domhandler';
import type { Availability } from '../../model/fields.js';
import type { Layout } from '../../page/layout/layout.js';
import { rawNamesOf } from '../../page/layout/names.js';
import type { Piece } from '../../page/layout/pieces.js';
import { leadsElsewhere } from '../../page/layout/tiles.js';
import { Zone } from '../../page/layout/zones.js';
import type { Page } from '../../page/page.js';
import { closest, contains, parentOf, UpTo } from '../../page/tree.js';
import { isUnavailable, readStockWording } from '../../values/availability.js';
import { findWording, hasWording, isOnlyWording } from '../../values/wording.js';

/** A short text on the visible page that says something about stock. */
export interface Notice {
  availability: Availability;
  piece: Piece;
  /** A class or id around it has a word such as `stock` or `availability`. */
  isNamed: boolean;
  /** It follows a label, as in "Availability: out of stock". */
  isLabelled: boolean;
  /** Where the stock is, if the page says. */
  channel: 'branch' | 'online' | null;
  distance: number;
}

/** How many pieces of text from the heading or the main price each kind of stock notice may stand. */
const REACH = { notice: 45, unnamed: 25, inTable: 8 } as const;
/** A notice with no class that speaks of stock ranks as if it stood this much further away. */
const UNNAMED_COST = 15;
const LONGEST_NOTICE = 90;
/** "No" and "0" mean something only with their label. */
const LONGEST_VALUE = 8;
/** A box for one way of getting the product has a title, a notice and a few details. */
const CHANNEL_BOX = { pieces: 6, levels: 3, longestTitle: 45 } as const;
const STOCK_NAME = /stock|availab|inventory|sold-?_?out|deliver|liefer|verfueg|dispon|status/i;
/** The stock of one size in a picker is not the product's. */
const PICKER_NAME = /swatch|size|variant-?(option|input|picker)|legend/i;
const BRANCH_NAME =
  /pick-?_?up|click-?_?(and|n)?-?_?collect|store-?_?(avail|stock|loc|list|invent)|\bstores\b|filial|branch/i;
const LABEL = /^[^:：]{2,24}(?=[:：])/;
const NOT_THE_PRODUCT =
  Zone.hidden | Zone.frame | Zone.related | Zone.reviews | Zone.dialog | Zone.option | Zone.breadcrumbs;

/** The notices that may be about the page's own product, likeliest first. */
export function findNotices(page: Page, layout: Layout, distanceOf: (place: number) => number): Notice[] {
  const notices: Notice[] = [];
  for (const piece of layout.pieces) {
    if (piece.zones & NOT_THE_PRODUCT || piece.text.length > LONGEST_NOTICE || piece.text.includes('{')) continue;
    if (piece.control && piece.control.name !== 'a') continue;
    const distance = distanceOf(piece.index);
    if (distance > REACH.notice || (layout.heading && contains(layout.heading, piece.element))) continue;
    const label = labelOf(layout, piece);
    const availability = readNotice(layout, piece, label);
    if (!availability || layout.tiles.tileOf(piece.element) || isInPicker(piece.element)) continue;
    if (isMenuEntry(page, layout, piece) || isAboutExtra(layout, piece)) continue;
    const isNamed = closest(piece.element, (part) => STOCK_NAME.test(rawNamesOf(part)), UpTo.grandparent) !== null;
    const isLabelled = isOnlyWording(label || (LABEL.exec(piece.text)?.[0] ?? ''), 'stockLabel');
    const channel = channelOf(layout, piece);
    // In a table of specifications, "not available" is said of a feature.
    const reach = closest(piece.element, isCell, UpTo.parent) ? REACH.inTable : REACH.unnamed;
    if (isNamed || isLabelled || distance <= reach || !isUnavailable(availability))
      notices.push({ availability, piece, isNamed, isLabelled, channel, distance });
  }
  const rank = ({ distance, isNamed }: Notice): number => distance + (isNamed ? 0 : UNNAMED_COST);
  return notices.sort((a, b) => rank(a) - rank(b));
}

function isCell({ name }: Element): boolean {
  return name === 'td' || name === 'dd';
}

/** The text before the piece, if it ends in a colon or is the cell that heads the piece's. */
function labelOf({ pieces }: Layout, piece: Piece): string {
  const previous = pieces[piece.index - 1];
  if (!previous || previous.text.length > CHANNEL_BOX.longestTitle) return '';
  if (/^[^:：]{2,24}[:：]$/.test(previous.text)) return previous.text;
  const cell = closest(piece.element, isCell, UpTo.parent);
  const row = cell && !contains(cell, previous.element) ? parentOf(cell) : null;
  return row && contains(row, previous.element) ? `${previous.text}:` : '';
}

/** A count or a "not" often has an element of its own: `<b>0</b> in stock`, `In stock: <b>0</b>`. */
function readNotice({ pieces }: Layout, piece: Piece, label: string): Availability | null {
  const alone = readStockWording(piece.text);
  if (!alone) {
    if (label === '' || piece.text.length > LONGEST_VALUE) return null;
    const count = isOnlyWording(label, 'stockLabel') ? /^(\d+)(\s?\p{L}+\.?)?$/u.exec(piece.text)?.[1] : undefined;
    if (count) return Number(count) > 0 ? 'InStock' : 'OutOfStock';
    return readStockWording(`${label} ${piece.text}`);
  }
  if (isUnavailable(alone) || /\d/.test(piece.text)) return alone;
  const partOf = (other: Piece | undefined): string =>
    other && other.text.length <= LONGEST_VALUE && isSameStatement(piece, other) ? other.text : '';
  const [before, after] = [partOf(pieces[piece.index - 1]), partOf(pieces[piece.index + 1])];
  return (before || after ? readStockWording(`${before} ${piece.text} ${after}`.trim()) : null) ?? alone;
}

/** The two share a line, or a row, with nothing else in it. The count of reviews beside "In stock" does not. */
function isSameStatement(piece: Piece, other: Piece): boolean {
  if (other.zones !== piece.zones || other.control !== piece.control) return false;
  if (closest(other.element, (part) => /review|rating|qty-?input|wish|cart/i.test(rawNamesOf(part)), UpTo.parent))
    return false;
  const holder = closest(piece.element, (part) => contains(part, other.element), UpTo.parent);
  const isBlock = (element: Element): boolean => element !== holder && /^(div|p|li|h\d)$/.test(element.name);
  return holder !== null && !isBlock(piece.element) && !isBlock(other.element);
}

export function isInPicker(element: Element): boolean {
  const namesPicker = ({ name, attribs }: Element): boolean =>
    name === 'label' || PICKER_NAME.test(attribs.class?.replace(/(font|text)\S*size\S*/gi, '') ?? '');
  return closest(element, namesPicker, UpTo.grandparent) !== null;
}

/** "Pre-order" or "Discontinued" as one of a row of links is a category. */
export function isMenuEntry(page: Page, { pieces }: Layout, { control, index }: Piece): boolean {
  const isLink = (other: Element | null | undefined): other is Element =>
    other?.name === 'a' && leadsElsewhere(other.attribs.href, page) && !/btn|button/i.test(rawNamesOf(other));
  if (!isLink(control)) return false;
  return [pieces[index - 1], pieces[index + 1]].some(
    (other) =>
      isLink(other?.control) &&
      other.control !== control &&
      closest(control, (part) => contains(part, other.element), UpTo.grandparent) !== null,
  );
}

/** Whether the notice is about an add-on: it follows the label of a tick box, in a row with nothing else. */
function isAboutExtra(layout: Layout, { element, index }: Piece): boolean {
  const label = layout.pieces[index - 1]?.control;
  const row = parentOf(element);
  if (label?.name !== 'label' || !row || !contains(row, label) || layout.placeOf(row) < index - 2) return false;
  return [...row.children, ...label.children].some((node) => 'attribs' in node && node.attribs.type === 'checkbox');
}

/**
 * Whether a notice is about a branch or the online shop. Its own words decide first, then its box's title, then class
 * names.
 */
function channelOf(layout: Layout, piece: Piece): Notice['channel'] {
  const own = channelIn(piece.text);
  if (own) return own;
  let box: Element | null = piece.element;
  for (let level = 0; box && level <= CHANNEL_BOX.levels; level++, box = parentOf(box)) {
    const [start, end] = [layout.placeOf(box), layout.placeAfter(box)];
    if (end - start > CHANNEL_BOX.pieces || (layout.heading && contains(box, layout.heading))) break;
    for (const { text, control, zones } of layout.pieces.slice(start, piece.index).reverse()) {
      const isTitle = text.length <= CHANNEL_BOX.longestTitle && control?.name !== 'a' && !(zones & Zone.hidden);
      const titled = isTitle && !readStockWording(text) && !hasWording(text, 'free') && channelIn(text);
      if (titled) return titled;
    }
  }
  const label = layout.pieces[piece.index - 1]?.text ?? '';
  if (/[:：]$/.test(label) && channelIn(label)) return channelIn(label);
  return closest(piece.element, (part) => BRANCH_NAME.test(part.attribs.class ?? ''), CHANNEL_BOX.levels) && 'branch';
}

/** "In stock online and in stores" is about both, and so about the product. */
function channelIn(text: string): Notice['channel'] {
  const [branch, online] = [findWording(text, 'branch'), findWording(text, 'online')];
  if (!branch || !online) return branch ? 'branch' : online && 'online';
  // "Online store" holds a word for a branch.
  return online.start <= branch.start && branch.end <= online.end ? 'online' : null;
}
