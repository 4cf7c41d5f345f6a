import type { DescribedProduct } from '../../model/candidate.js';
import type { Field } from '../../model/fields.js';
import type { Layout } from '../../page/layout/layout.js';
import { namesOf } from '../../page/layout/names.js';
import type { Piece } from '../../page/layout/pieces.js';
import { Zone } from '../../page/layout/zones.js';
import { closest, contains, cssPathOf } from '../../page/tree.js';
import { parseGtin } from '../../values/identifiers.js';
import type { PhraseTable } from '../../values/phrase-table.js';
import { buildTable, tokensOf } from '../../values/wording.js';
import type { Proposals } from '../proposals.js';

const FIELD_OF_LABEL = {
  gtinLabel: 'gtin',
  mpnLabel: 'mpn',
  skuLabel: 'sku',
  brandLabel: 'brand',
  sellerLabel: 'seller',
} as const;
type Label = keyof typeof FIELD_OF_LABEL;
let labels: PhraseTable<Label> | undefined;

const LONGEST_LABEL = 40;
const LONGEST_LINE = 100;
/** In pieces of text from the heading. Specification tables lie far below it; a seller stands in the buy box. */
const REACH = 600;
const SELLER_REACH = 120;
const NOT_THE_PRODUCT = Zone.frame | Zone.related | Zone.reviews | Zone.option | Zone.breadcrumbs;
const COUPON = /^code:\s?[a-z_-]{3,}\d{0,2}\b/i;
const SEPARATOR = /^[\s:：#№.°-]*/;

interface Fact {
  field: Field;
  value: string;
  piece: Piece;
  distance: number;
}

/** Values that follow a label, as in "Art.-Nr. 4711" or a row of a specification table. The nearest of each kind is proposed. */
export function proposeLabelledFacts(proposals: Proposals, product: DescribedProduct, layout: Layout): void {
  const facts: Fact[] = [];
  for (const piece of layout.pieces) {
    if (piece.zones & NOT_THE_PRODUCT || piece.text.length > LONGEST_LINE) continue;
    const distance = layout.distanceFromHeading(piece.index) + (piece.zones & (Zone.hidden | Zone.dialog) ? 100 : 0);
    if (
      distance > REACH ||
      (piece.text.length > LONGEST_LABEL && !/[\d:：]/.test(piece.text) && distance > SELLER_REACH)
    )
      continue;
    for (const { field, value } of factsAt(layout, piece)) {
      if (!layout.tiles.tileOf(piece.element) && (field !== 'seller' || distance <= SELLER_REACH))
        facts.push({ field, value, piece, distance });
    }
  }
  const filled = new Set<Field>();
  for (const { field, value, piece } of facts.sort((a, b) => a.distance - b.distance)) {
    if (!filled.has(field) && proposals.add(product, field, value, cssPathOf(piece.element))) filled.add(field);
  }
}

function factsAt(layout: Layout, piece: Piece): { field: Field; value: string }[] {
  const parts = splitFacts(piece.text);
  return parts.flatMap((part, index) => {
    const text = part.trim();
    const label = COUPON.test(text) ? undefined : labelOpening(text);
    if (!label) return parts.length === 1 && isNamedSku(piece) ? [{ field: 'sku' as const, value: text }] : [];
    // As in "GTIN/EAN".
    const rest = text.slice(label.end).replace(/^\s?\/\s?\p{L}{3,4}\b|^-1[034]\b|^1[034](?=:|$)/u, '');
    const inline = rest.replace(SEPARATOR, '');
    const isName = label.field === 'brand' || label.field === 'seller';
    // "Brand new" and "Seller description" open with a label's word.
    const isSetOff = !inline || /^\s*[:：]/.test(rest);
    const isPhrase = /\s/.test(text.slice(0, label.end));
    if (label.field === 'brand' ? !isSetOff : isName && !isPhrase && !/^\s*[:：]/.test(rest)) return [];
    const value = inline || (index === parts.length - 1 ? valueAfter(layout, piece) : '');
    const checked = isName ? (value.length <= 50 && !value.endsWith(':') ? value : '') : identifierIn(value, isSetOff);
    const isBarcode = label.field === 'mpn' && /^\d{13}$/.test(checked) && parseGtin(checked) !== null;
    return checked ? [{ field: isBarcode ? 'gtin' : label.field, value: checked }] : [];
  });
}

/** A line can hold several facts, set apart by a mark or only by the next label. */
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
  labels ??= buildTable(Object.keys(FIELD_OF_LABEL) as Label[]);
  if (!labels.mayOpen(text)) return undefined;
  const tokens = tokensOf(text.slice(0, LONGEST_LABEL).replace(/[:：].*/, ''));
  const found = labels.matchAt(tokens, 0);
  return found ? { field: FIELD_OF_LABEL[found.meaning], end: tokens.ends[found.to - 1] as number } : undefined;
}

function valueAfter(layout: Layout, label: Piece): string {
  const next = layout.pieces
    .slice(label.index + 1, label.index + 3)
    .find(({ text }) => text.replace(SEPARATOR, '') !== '');
  const isBeside = next && closest(label.element, (part) => contains(part, next.element), 3);
  return isBeside ? next.text.replace(SEPARATOR, '') : '';
}

/** A code has a digit, capitals or hyphens. Only a clearly set-off value may hold spaces. */
function identifierIn(value: string, isSetOff: boolean): string {
  const whole = value.replace(/[,;.]$/, '');
  if (isSetOff && whole.length <= 30 && /^[\p{Lu}\d][\p{Lu}\d ./_+-]*$/u.test(whole) && /\d|^\S{4,}$/.test(whole))
    return whole;
  const [token = ''] = whole.split(/[\s,;]/);
  const isCode = /\d/.test(token) || (isSetOff && token === whole && /^[a-z]{2,}([-_][a-z]{2,})+$/i.test(token));
  return /^[\w\p{Lu}][\w\p{Lu}./+#-]{1,49}$/u.test(token) && isCode && (isSetOff || token.length >= 3)
    ? token.replace(/\.$/, '')
    : '';
}

function isNamedSku({ text, element }: Piece): boolean {
  return (
    /^[\w./-]{3,40}$/.test(text) && /\d/.test(text) && /(^| |product-)sku(-value|-number)?( |$)/.test(namesOf(element))
  );
}
