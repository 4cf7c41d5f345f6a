import { Element, Text } from 'domhandler';
import { namesOf } from '../../../page/layout/names.js';
import { Zone } from '../../../page/layout/zones.js';
import type { Page } from '../../../page/page.js';
import { textOf } from '../../../page/text.js';
import { closest, contains, parentOf, UpTo } from '../../../page/tree.js';
import { Vocabulary } from '../../../values/detail-wording.js';
import { comparableText, plainText, wordsOf } from '../../../values/text.js';
import { isOnlyWording } from '../../../values/wording.js';
import type { Line } from './lines.js';
import { type ProductArea, Section } from './product-area.js';

const LONGEST_COUNTED_SIZE = 1_000;
const LONGEST_COUNTED_DISTANCE = 1_000;
/** A block this many pieces of text from the heading is half as likely to be the description. */
const HALVING_DISTANCE = 300;
/** Tags and entities make a text up to this many times longer. */
const MARKUP_FACTOR = 4;
/** Latin words this short, such as "the" and "for", do not show that a text is about the product. */
const LONGEST_FILLER_WORD = 3;

export interface DescriptionBlock {
  element: Element;
  text: string;
  /** No class, id or title marks it as the description. It was chosen by its length and wording. */
  isUnnamed: boolean;
}

const OTHER_DESCRIPTION =
  /\b((review|opinion|comment|testimonial)s?(-[a-z]+)?|shipping|delivery|brand|category|collection|seller|shop|store|cookie|meta|image|option|plan|payment|icon|feature|warranty|size|ingredient|faq|banner|field|upload|note|input)s?-desc/;
const ABOUT_THE_SALE = new Vocabulary(['shipping', 'shopTerms', 'instalment', 'buy', 'notify', 'taxIncluded']);
const NOT_THE_PRODUCT = Zone.frame | Zone.related | Zone.reviews | Zone.dialog | Zone.option;
const SHORTEST = 20;
/** A paragraph can be megabytes long, and splitting all of it into words would take hundreds more. */
const LONGEST_SEARCHED = 20_000;
const MOST_TRIED = 12;
const MOST_PROPOSED = 3;
const LONGEST_TITLE = 40;
const SHORTEST_PARAGRAPH = 80;
/** With no named block of this length, unnamed text is looked for too. */
const FULL_TEXT = 200;
const LEVELS_OF_TEXT = 4;
/** Unnamed running text is looked for within this many pieces of text from the heading. */
const PARAGRAPH_REACH = 120;
/** How much of a meta description's start is looked for on the page. */
const QUOTED_LENGTH = 40;

/**
 * The blocks that are named as a description or follow such a title, likeliest first; a closed tab counts. Last comes
 * running text with no such name: the text that the meta description quotes, or else the first about the product.
 */
export function findDescriptions(page: Page, lines: readonly Line[], area: ProductArea): DescriptionBlock[] {
  const { layout } = area;
  const isOwn = (element: Element): boolean =>
    !(layout.zonesOf(element) & NOT_THE_PRODUCT) &&
    !(layout.heading && contains(element, layout.heading)) &&
    !(layout.buttons[0] && contains(element, layout.buttons[0].element)) &&
    area.holds(element);
  const skip = (part: Element): boolean =>
    part.name === 'button' || (layout.zonesOf(part) & NOT_THE_PRODUCT) !== 0 || isTitleElement(part);
  const sizeOf = (element: Element): number =>
    layout.pieces
      .slice(layout.placeOf(element), layout.placeAfter(element))
      .reduce((size, { text, zones, control }) => size + (zones & NOT_THE_PRODUCT || control ? 0 : text.length), 0);
  const named = [
    ...new Set([
      ...namedBlocks(area, isOwn),
      ...titledBlocks(lines).filter((block) => isOwn(block) && !(area.sectionsOf(block) & Section.terms)),
    ]),
  ]
    .map((element) => ({ element, size: sizeOf(element), distance: area.distanceOf(layout.placeOf(element)) }))
    .filter(({ size }) => size >= SHORTEST)
    .sort((a, b) => likelihoodOf(b) - likelihoodOf(a))
    .slice(0, MOST_PROPOSED)
    .map(({ element }) => element);
  const paragraph = findParagraph(
    page,
    lines,
    area,
    named.every((element) => sizeOf(element) < FULL_TEXT),
  );
  const isNew =
    paragraph &&
    isOwn(paragraph) &&
    !named.some(
      (block) => contains(block, paragraph) || (contains(paragraph, block) && sizeOf(block) >= SHORTEST_PARAGRAPH),
    );
  return [...named, ...(isNew ? [paragraph] : [])]
    .map((element) => ({ element, text: textOf(element, { skip }), isUnnamed: !named.includes(element) }))
    .filter(({ text }) => text.length >= SHORTEST);
}

/** Length counts only up to a few paragraphs, so among long blocks the one nearest the heading wins. */
function likelihoodOf({ size, distance }: { size: number; distance: number }): number {
  return Math.min(size, LONGEST_COUNTED_SIZE) / (1 + Math.min(distance, LONGEST_COUNTED_DISTANCE) / HALVING_DISTANCE);
}

function namedBlocks(area: ProductArea, isOwn: (element: Element) => boolean): Element[] {
  const blocks: Element[] = [];
  for (const element of area.layout.openersOf(Zone.description)) {
    if (element.children.length === 0 || /^(a|button|li|h\d)$/.test(element.name) || !isOwn(element)) continue;
    if (area.sectionsOf(element) & Section.terms && element.attribs.itemprop !== 'description') continue;
    if (!OTHER_DESCRIPTION.test(namesOf(element)) && blocks.push(element) >= MOST_TRIED) break;
  }
  return blocks;
}

function titledBlocks(lines: readonly Line[]): Element[] {
  const titles = lines.filter(
    ({ text, first }) => !(first.zones & Zone.dialog) && text.length < LONGEST_TITLE && isTitle(text),
  );
  return titles.slice(0, MOST_TRIED).flatMap(({ first }) => {
    const title = closest(first.element, (part) => nextElement(part) !== null, UpTo.grandparent);
    const next = title && nextElement(title);
    // After a table's row called "Description" come other rows.
    return next && !/^(?:tr|tbody)$/.test(next.name) ? next : [];
  });
}

function findParagraph(page: Page, lines: readonly Line[], area: ProductArea, mayGuess: boolean): Element | undefined {
  const name = area.layout.name ?? '';
  const paragraphs = lines.filter(
    ({ text, first, distance }) =>
      text.length >= SHORTEST_PARAGRAPH &&
      distance <= PARAGRAPH_REACH &&
      !first.control &&
      !/^h\d$/.test(first.element.name) &&
      !(first.zones & Zone.dialog) &&
      text !== name,
  );
  const meta = page.meta.get('og:description')?.[0] ?? page.meta.get('description')?.[0] ?? '';
  const quote = comparableText(plainText(meta.slice(0, MARKUP_FACTOR * QUOTED_LENGTH)).slice(0, QUOTED_LENGTH));
  const isQuoted = ({ text }: Line): boolean => comparableText(text.slice(0, 2 * QUOTED_LENGTH)).startsWith(quote);
  const nameWords = new Set(
    wordsOf(name).filter((word) => word.length > LONGEST_FILLER_WORD || /\P{sc=Latin}{2}/u.test(word)),
  );
  const isAboutProduct = ({ text, block }: Line): boolean =>
    text.length > name.length + SHORTEST &&
    !(area.sectionsOf(block) & Section.terms) &&
    wordsOf(text.slice(0, LONGEST_SEARCHED)).some((word) => nameWords.has(word)) &&
    !ABOUT_THE_SALE.topicIn(text.slice(0, LONGEST_SEARCHED));
  const line =
    (2 * quote.length >= QUOTED_LENGTH ? paragraphs.find(isQuoted) : undefined) ??
    (mayGuess ? paragraphs.slice(0, MOST_TRIED).find(isAboutProduct) : undefined);
  return line && textAround(line.block, lines, area);
}

/** Widens a paragraph to the element around it, as long as that is mostly running text and has no price or button. */
function textAround(paragraph: Element, lines: readonly Line[], { layout }: ProductArea): Element {
  const isText = (outer: Element): boolean => {
    const [start, end] = [layout.placeOf(outer), layout.placeAfter(outer)];
    const isInside = (place: number): boolean => place >= start && place < end;
    if (layout.heading && contains(outer, layout.heading)) return false;
    if (layout.amounts.some(({ first }) => isInside(first)) || layout.buttons.some(({ index }) => isInside(index)))
      return false;
    const inside = lines.filter(({ first }) => isInside(first.index));
    return inside.reduce((length, { text }) => length + text.length, 0) >= (inside.length * SHORTEST_PARAGRAPH) / 2;
  };
  const isLast = (part: Element): boolean => !parentOf(part) || !isText(parentOf(part) as Element);
  let part = paragraph;
  for (let level = 0; level < LEVELS_OF_TEXT && !isLast(part); level++) part = parentOf(part) as Element;
  return part;
}

function isTitleElement({ children: [only, ...others] }: Element): boolean {
  return others.length === 0 && only instanceof Text && only.data.length < 2 * LONGEST_TITLE && isTitle(only.data);
}

function isTitle(text: string): boolean {
  return isOnlyWording(text, 'description');
}

function nextElement(element: Element): Element | null {
  let next = element.next;
  while (next && !(next instanceof Element && next.children.length > 0)) next = next.next;
  return next;
}
