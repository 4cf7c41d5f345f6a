import type { Element } from 'domhandler';
import type { Field } from '../../../model/fields.js';
import { namesOf } from '../../../page/layout/names.js';
import type { Piece } from '../../../page/layout/pieces.js';
import { Zone } from '../../../page/layout/zones.js';
import { elementsNamed, type Page } from '../../../page/page.js';
import { closest, contains, orderOf, UpTo, within } from '../../../page/tree.js';
import { Vocabulary } from '../../../values/detail-wording.js';
import { parseGtin } from '../../../values/identifiers.js';
import { comparableText } from '../../../values/text.js';
import { findWording } from '../../../values/wording.js';
import { type ProductArea, Section } from './product-area.js';

/** How many ancestors of a label are searched for its table or list, and for the element that holds its value too. */
const GROUP_LEVELS = 4;
const ROW_LEVELS = 3;
/** The colon after a label may be a piece of its own. */
const PIECES_TO_VALUE = 2;
const SHORTEST_INLINE_CODE = 3;

const FIELD_OF_LABEL = {
  gtinLabel: 'gtin',
  mpnLabel: 'mpn',
  skuLabel: 'sku',
  brandLabel: 'brand',
  madeBy: 'brand',
  sellerLabel: 'seller',
  model: 'mpn',
} as const;
type Label = keyof typeof FIELD_OF_LABEL;
const LABELS = new Vocabulary(Object.keys(FIELD_OF_LABEL) as Label[]);
const MODEL = new Vocabulary(['model']);

const LONGEST_LABEL = 40;
const LONGEST_LINE = 100;
const LONGEST_NAME = 50;
const LONGEST_CODE = 40;
/**
 * How many pieces of text from the heading a label may stand. Specification tables lie far below it, but a seller is
 * named in the buy box.
 */
const REACH = 600;
const SELLER_REACH = 120;
/** Hidden text and dialogs rank as if they stood this much further from the heading. */
const HIDDEN_DISTANCE = 100;
/** Shop software that calls its own article number "Model" prints it close to the heading. */
const MODEL_AS_SKU_REACH = 40;
const COUPON = /^code:\s?[a-z_-]{3,}\d{0,2}\b/i;
const SEPARATOR = /^[\s:：#№.°-]*/;
/** The title of a part of a specification table that is about a component, whose "Brand" is not the product's. */
const COMPONENT =
  /^(?:pro[cz]ess?[oe]u?r|processador|procesador|cpu|gpu|chipset|graphics|grafik|carte graphique|video card|motor|engine|battery|akku|процессор|видеокарта|işlemci)/i;

type Fact = { field: Field; value: string; isModel?: boolean };
/** A text whose label ends at `end`. If it is the last of its piece, its value may stand in the next piece. */
type LabelledText = { text: string; field: Field; end: number; endsPiece: boolean };

export interface LabelledFact {
  field: Field;
  value: string;
  element: Element;
  isWeak?: boolean;
}

/** Values that follow a label, as in "Art.-Nr. 4711" or a row of a specification table, the likeliest first. */
export function findLabelledFacts(page: Page, area: ProductArea): LabelledFact[] {
  const { layout } = area;
  const name = comparableText(layout.name ?? '');
  const facts: (LabelledFact & { distance: number })[] = [];
  for (const piece of layout.pieces) {
    const { text, zones, element } = piece;
    if (!area.mayHold(zones) || text.length > LONGEST_LINE) continue;
    const distance = area.distanceOf(piece.index) + (zones & (Zone.hidden | Zone.dialog) ? HIDDEN_DISTANCE : 0);
    if (distance > REACH || (text.length > LONGEST_LABEL && !/[\d:：]/.test(text) && distance > SELLER_REACH)) continue;
    for (const { field, value, isModel } of factsAt(page, area, piece)) {
      if (!area.holds(element) || (field === 'seller' && distance > SELLER_REACH)) continue;
      if (field === 'brand' && isOfComponent(area, piece)) continue;
      // When the page names several brands, prefer the one that occurs in the product's name.
      const isInName = field === 'brand' && name.includes(comparableText(value));
      facts.push({ field, value, element, distance: isInName ? distance - REACH : distance });
      if (isModel && distance <= MODEL_AS_SKU_REACH && !(area.sectionsOf(element) & Section.specifications))
        facts.push({ field: 'sku', value, element, distance: distance + REACH, isWeak: true });
    }
  }
  return facts.sort((a, b) => a.distance - b.distance);
}

function isOfComponent({ layout }: ProductArea, label: Piece): boolean {
  const group = closest(label.element, ({ name }) => name === 'table' || name === 'dl' || name === 'ul', GROUP_LEVELS);
  const start = group ? layout.placeOf(group) : label.index;
  const isTitle = (piece: Piece): boolean =>
    closest(
      piece.element,
      ({ name, attribs }) => /^(?:h[2-6]|caption)$/.test(name) || Number(attribs.colspan) > 1,
      UpTo.grandparent,
    ) !== null;
  const title = layout.pieces.slice(Math.max(0, start - 1), label.index).findLast(isTitle);
  return title !== undefined && COMPONENT.test(title.text) && !COMPONENT.test(layout.name ?? '');
}

function factsAt(page: Page, area: ProductArea, piece: Piece): Fact[] {
  const parts = splitFacts(piece.text);
  const facts: Fact[] = [];
  for (const [index, part] of parts.entries()) {
    const text = part.trim();
    const label = COUPON.test(text) ? undefined : (labelOpening(text) ?? sellerPhraseIn(text, area, piece));
    const fact = label && readFact(page, area, piece, { text, endsPiece: index === parts.length - 1, ...label });
    if (fact) facts.push(fact);
    else if (!label && parts.length === 1 && isNamedSku(piece)) facts.push({ field: 'sku', value: text });
  }
  return facts;
}

function readFact(page: Page, area: ProductArea, piece: Piece, labelled: LabelledText): Fact | undefined {
  const { text, field, end, endsPiece } = labelled;
  // The label may go on, as in "GTIN/EAN" and "ISBN-13".
  const rest = text.slice(end).replace(/^\s?\/\s?\p{L}{3,4}\b|^-1[034]\b|^1[034](?=:|$)/u, '');
  const inline = rest.replace(SEPARATOR, '');
  const hasColon = /^\s*[:：]/.test(rest);
  const isName = field === 'brand' || field === 'seller';
  // "Brand new" and "Seller description" open with a label's word.
  const isSetOff = !inline || hasColon;
  const isPhrase = /\s/.test(text.slice(0, end));
  if (field === 'brand' ? !isSetOff : isName && !isPhrase && !hasColon) return undefined;
  // The text after a tab or link called "Brand" is the next tab, not a brand.
  if (isName && !inline && !hasColon && piece.control && piece.control.name !== 'label' && !isPhrase) return undefined;
  const value = inline || (endsPiece ? valueAfter(page, area, piece, isName) : '');
  const checked = isName ? nameIn(value, field === 'seller') : identifierIn(value, isSetOff, hasColon);
  const isBarcode = field === 'mpn' && /^\d{13}$/.test(checked) && parseGtin(checked) !== null;
  const isModel = field === 'mpn' && !isBarcode && MODEL.topicOf(text.slice(0, end)) !== undefined;
  return checked ? { field: isBarcode ? 'gtin' : field, value: checked, isModel } : undefined;
}

/** Splits a line such as "SKU: 12 | Brand: Acme" or "SKU: 12 Brand: Acme" into its facts. */
function splitFacts(line: string): string[] {
  if (!/[|•·/(:]/.test(line)) return [line];
  const parts = /[|•·/(]/.test(line) ? line.split(/(?:^|\s)[|•·](?:\s|$)|\s\/\s(?=.*:)|[()]/) : [line];
  return parts.filter((part) => part.trim() !== '').flatMap(splitAtLabel);
}

function splitAtLabel(text: string): string[] {
  const [first, second] = [text.indexOf(':'), text.lastIndexOf(':')];
  if (first === second) return [text];
  for (const { index, 0: gap } of text.slice(first + 2, second).matchAll(/[,;]?\s/g)) {
    const [before, rest] = [text.slice(0, first + 2 + index), text.slice(first + 2 + index + gap.length)];
    if (rest[labelOpening(rest)?.end ?? -1] === ':') return [before, ...splitAtLabel(rest)];
  }
  return [text];
}

/** Before a colon, even a bare "Code" or "Model" is a label. */
function labelOpening(text: string): { field: Field; end: number } | undefined {
  const start = text.slice(0, LONGEST_LABEL);
  const colon = start.search(/[:：]/);
  const found = LABELS.opening(colon === -1 ? start : start.slice(0, colon));
  return found && { field: FIELD_OF_LABEL[found.topic], end: found.end };
}

/** "Dispatched from and sold by", where the phrase does not open the line. */
function sellerPhraseIn(text: string, area: ProductArea, piece: Piece): { field: Field; end: number } | undefined {
  if (!/ (?:by|par|por|da|durch|von|door|przez)\b/.test(text) || area.distanceOf(piece.index) > SELLER_REACH)
    return undefined;
  const phrase = findWording(text, 'sellerLabel');
  return phrase && text.slice(phrase.start, phrase.end).includes(' ')
    ? { field: 'seller', end: phrase.end }
    : undefined;
}

/** The text beside a label. A name may be a logo instead. */
function valueAfter(page: Page, { layout }: ProductArea, label: Piece, isName: boolean): string {
  const next = layout.pieces
    .slice(label.index + 1, label.index + 1 + PIECES_TO_VALUE)
    .find(({ text }) => text.replace(SEPARATOR, '') !== '');
  const holder = next && closest(label.element, (part) => contains(part, next.element), ROW_LEVELS);
  const row = isName ? closest(label.element, (part) => part.children.length > 1, UpTo.grandparent) : null;
  const isBeforeNext = (image: Element): boolean =>
    orderOf(image) > orderOf(label.element) && layout.placeOf(image) <= (next?.index ?? Infinity);
  const logo =
    row &&
    !(next && contains(row, next.element)) &&
    within(row, elementsNamed(page, 'img'), (image) => image).find(isBeforeNext);
  if (logo) return logo.attribs.alt ?? logo.attribs.title ?? '';
  return holder && next && !(next.zones & Zone.option) ? next.text.replace(SEPARATOR, '') : '';
}

/** A seller's name ends where the sentence goes on: "Sold by Acme and shipped by us." */
function nameIn(value: string, isSeller: boolean): string {
  const name = isSeller ? value.replace(/ (?:and|und|et|e|y) \p{Ll}.*|(?<=\p{Ll}{2}|\.\p{Ll}{2,3})\.$/u, '') : value;
  return name.length <= LONGEST_NAME && !name.endsWith(':') ? name : '';
}

/** A code has a digit, capitals or hyphens. Only a clearly set-off value may hold spaces: "Product 15", "AB 12-C". */
function identifierIn(value: string, isSetOff: boolean, hasColon: boolean): string {
  const whole = value.replace(/[,;.]$/, '');
  const isShort = whole.length <= LONGEST_CODE;
  if (isSetOff && isShort && /^[\p{Lu}\d][\p{Lu}\d ./_+-]*$/u.test(whole) && /\d|^\S{4,}$/.test(whole)) return whole;
  if (
    hasColon &&
    isShort &&
    /^\p{L}[\p{L}\d-]*(?: \p{Lu}[\p{L}\d-]*)? [\w-]*\d[\w-]*$|^\p{Lu}\p{Ll}+(?:\p{Lu}\p{Ll}+)+$/u.test(whole)
  )
    return whole;
  const [token = ''] = whole.split(/[\s,;]/);
  const isCode = /\d/.test(token) || (isSetOff && token === whole && /^[a-z]{2,}([-_][a-z]{2,})+$/i.test(token));
  return /^[\w\p{Lu}][\w\p{Lu}./+#-]{1,49}$/u.test(token) &&
    isCode &&
    (isSetOff || token.length >= SHORTEST_INLINE_CODE)
    ? token.replace(/\.$/, '')
    : '';
}

function isNamedSku({ text, element }: Piece): boolean {
  return (
    /^[\w./-]{3,40}$/.test(text) && /\d/.test(text) && /(^| |product-)sku(-value|-number)?( |$)/.test(namesOf(element))
  );
}
