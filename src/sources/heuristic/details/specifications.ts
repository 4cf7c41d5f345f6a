import type { Element } from 'domhandler';
import type { Piece } from '../../../page/layout/pieces.js';
import { Zone } from '../../../page/layout/zones.js';
import { closest, contains, UpTo } from '../../../page/tree.js';
import { isAttribute } from '../../../values/attribute-names.js';
import { Vocabulary } from '../../../values/detail-wording.js';
import type { Pair } from './pairs.js';
import { type ProductArea, Section } from './product-area.js';

/** How many pieces of text before a group's first row may hold its title. */
const TITLE_REACH = 3;
const TITLE_LEVELS = 3;

const TITLES = new Vocabulary([
  'sizeChart',
  'specifications',
  'description',
  'features',
  'shipping',
  'sellerLabel',
  'shopTerms',
]);
/** These labels name a product attribute wherever they stand on the page. */
const KNOWN_LABELS = new Vocabulary([
  'size',
  'measure',
  'color',
  'material',
  'brandLabel',
  'skuLabel',
  'mpnLabel',
  'gtinLabel',
]);
const READ_MORE = new Vocabulary(['loadMore', 'description']);
const SIZE_NAME =
  /^(?:\d?x{0,4}[sl]|m|small|medium|large|(?:x+-?)(?:small|large)|one size|(?:eu|uk|us)? ?\d{1,3}(?:[.,/-]\d{1,3})?)$/i;
const LONGEST_TITLE = 50;
/** Pairs with no table markup, colon or title count as specifications only in a group of at least this many. */
const FEWEST_UNTITLED_ROWS = 3;
/** A longer text after a colon is a selling point, as in "Built to last: the steel body…". */
const LONGEST_UNTITLED_VALUE = 120;
const LONGEST_LIST_VALUE = 500;
const MOST_WORDS_BEFORE_COLON = 5;
/** A row within this many pieces of text from the heading counts as beside it. */
const BESIDE_HEADING = 12;
/** A value is a list if its items are on average shorter than this many characters. */
const LONGEST_LIST_ITEM = 30;
/** A value with more words than this is a sentence. */
const MOST_WORDS_OF_VALUE = 8;

/**
 * The pairs that are the product's attributes. Each table is judged as a whole, since only the title "Shipping" shows
 * that a row "Zone 1" is not one.
 */
export function findSpecifications(pairs: readonly Pair[], area: ProductArea): Pair[] {
  const groups = new Map<Element, Pair[]>();
  for (const pair of pairs) groups.get(pair.group)?.push(pair) ?? groups.set(pair.group, [pair]);
  const kept = new Set([...groups.values()].flatMap((rows) => attributesIn(rows, area)));
  return pairs.filter((pair) => kept.has(pair));
}

function attributesIn(rows: Pair[], area: ProductArea): Pair[] {
  const { label, group } = rows[0] as Pair;
  if (!area.holds(label.element)) return [];
  const title = titleBefore(rows[0] as Pair, area);
  const sections = area.sectionsOf(group) | area.sectionsOf(label.element);
  const isTitled = title === 'specifications' || (sections & Section.specifications) !== 0;
  const isAboutSale = title !== undefined && !['specifications', 'description', 'features'].includes(title);
  if (title === 'sizeChart' || (isAboutSale && !isTitled) || isSizeChart(rows) || isRatingChart(rows)) return [];
  if (label.zones & Zone.dialog && !isTitled) return [];

  const shaped = rows.filter((row) => isShapedAsAttribute(row, rows.length, isTitled, area));
  const attributes = shaped.filter(({ name, value }) => isAttribute(name, value, isTitled));
  const isMostlyOther = !isTitled && 2 * attributes.length < shaped.length;
  // Among a buy box's rows of prices and delivery, only a label that we know is an attribute.
  return isMostlyOther
    ? attributes.filter(({ name }) => KNOWN_LABELS.topicOf(name) || area.distanceOf(label.index) <= BESIDE_HEADING)
    : attributes;
}

function isShapedAsAttribute(row: Pair, rowCount: number, isTitled: boolean, area: ProductArea): boolean {
  const { name, value, form, label, end, distance } = row;
  const { heading, pieces } = area.layout;
  const inSections = area.sectionsOf(label.element);
  if (inSections & Section.terms && !(inSections & Section.specifications && form === 'table')) return false;
  if (heading && contains(heading, label.element)) return false;
  // A label followed by a picker or a button, such as "Size: [select]", is an option and not an attribute.
  const valuePieces = pieces.slice(label.index, end);
  if (valuePieces.some(({ control, zones }) => zones & Zone.option || (control && control.name !== 'a' && !isTitled)))
    return false;
  if (label.control?.name === 'a' && form !== 'table' && !isTitled) return false;
  const isKnown = KNOWN_LABELS.topicOf(name) !== undefined;
  const isDescribed = (label.zones & Zone.description) !== 0;
  if (!isTitled && !isKnown) {
    // "Warranty: Read more" leads elsewhere, and what stands well above the heading belongs to the page's frame.
    const isLink = valuePieces.length > 1 && valuePieces.slice(1).every(({ control }) => control);
    if (isLink && (form === 'layout' || READ_MORE.topicIn(value) || !leadsToPage(valuePieces.at(-1)))) return false;
    if (form === 'layout' && closest(label.element, (part) => part.name === 'td', UpTo.grandparent)) return false;
    if (heading && !isDescribed && label.index < area.layout.placeOf(heading) && distance > BESIDE_HEADING)
      return false;
  }
  if (form === 'table') return true;
  if (TITLES.topicOf(name)) return false;
  if (value.length > (isTitled || isList(value) ? LONGEST_LIST_VALUE : LONGEST_UNTITLED_VALUE)) return false;
  if (form === 'colon') {
    if (name.split(' ').length > MOST_WORDS_BEFORE_COLON && !isTitled) return false;
    if (/[.!?] /.test(name.replace(/\b\p{L}{1,5}\. /gu, ''))) return false;
    return (
      isTitled || isDescribed || isKnown || rowCount > 1 || (distance <= BESIDE_HEADING && !(label.zones & Zone.hidden))
    );
  }
  if (isTitled) return rowCount > 1 || isKnown;
  const isHeadline = closest(label.element, (part) => /^h\d$/.test(part.name), UpTo.parent) !== null;
  return (
    isKnown ||
    (rowCount >= FEWEST_UNTITLED_ROWS &&
      !isHeadline &&
      !(label.zones & Zone.hidden && !isDescribed && rowCount < 2 * FEWEST_UNTITLED_ROWS) &&
      !isSentence(value))
  );
}

function leadsToPage(piece: Piece | undefined): boolean {
  return /^(?!#|javascript:)./.test(piece?.control?.attribs.href ?? '');
}

/** Ingredients and the contents of a box are long, and mostly commas. */
function isList(value: string): boolean {
  return value.split(/[,;、]/).length * LONGEST_LIST_ITEM > value.length;
}

function isSentence(value: string): boolean {
  return value.split(' ').length > MOST_WORDS_OF_VALUE;
}

/** The topic of the title just before a group's first row. The last of a row of tabs is no title. */
function titleBefore({ label }: Pair, { layout }: ProductArea): ReturnType<typeof TITLES.topicIn> {
  for (const piece of layout.pieces.slice(Math.max(0, label.index - TITLE_REACH), label.index).reverse()) {
    if (piece.text.length > LONGEST_TITLE) break;
    const isTitle = closest(
      piece.element,
      ({ name }) => /^(?:h[2-6]|summary|caption|legend|thead)$/.test(name),
      TITLE_LEVELS,
    );
    const topic = isTitle ? TITLES.topicIn(piece.text) : TITLES.topicOf(piece.text);
    if (topic && (isTitle || topic === 'specifications' || (topic === 'sizeChart' && !piece.control))) return topic;
    if (isTitle) break;
  }
  return undefined;
}

/** "5 stars (12)", "4 stars (3)" and so on. */
function isRatingChart(rows: Pair[]): boolean {
  return rows.length > 1 && rows.every(({ name, value }) => /^[1-5]\s?\D+$/.test(name) && /^[\d\s%(),.]+$/.test(value));
}

/** Its rows are named after sizes, or its first row heads the columns "Size" and "Length". */
function isSizeChart(rows: Pair[]): boolean {
  const { name, value } = rows[0] as Pair;
  if (KNOWN_LABELS.topicOf(name) === 'size' && !/\d/.test(value) && KNOWN_LABELS.topicIn(value) === 'measure')
    return true;
  return 2 * rows.filter((row) => SIZE_NAME.test(row.name)).length > rows.length;
}
