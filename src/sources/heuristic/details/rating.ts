import type { Element } from 'domhandler';
import { rawNamesOf } from '../../../page/layout/names.js';
import { Zone } from '../../../page/layout/zones.js';
import type { Page } from '../../../page/page.js';
import { textOf } from '../../../page/text.js';
import { closest, endOf, orderOf } from '../../../page/tree.js';
import { hasWording } from '../../../values/wording.js';
import type { ProductArea } from './product-area.js';

/** How many ancestors may mark stars as a seller's or a single review's. */
const OTHER_RATING_LEVELS = 3;

export interface ShownRating {
  rating: number;
  reviewCount: string | undefined;
  element: Element;
}

const RATING_NAME = /rating|(?<![a-z])(?:stars?|rate|score)(?![a-z])|stars|review|bewertung|jdgm-prev|stamped|yotpo/i;
const OTHER_RATING =
  /seller|merchant|(?:shop|store|vendor)[-_]?(?:rating|review|score)|trusted|energy|histogram|distribution|form|input|write/i;
const RATING_ATTRIBUTE =
  /^data-(?:[a-z]+-)?(?:average-?|avg-?)?(?:rating|score|stars|rate)(?:-value|-average)?$|^data-average$/;
const COUNT_ATTRIBUTE = /^data-(?:number-of-reviews|reviews?(?:-count)?|raters|count)$/;
/** "4.5 out of 5", "4,5/5" and "9.2 von 10", in any language, and the Japanese "5つ星のうち4.5". */
const OUT_OF =
  /(?<![\d.,/])(\d{1,2}(?:[.,]\d{1,2})?)(?:\s?\/\s?|\s\p{L}{1,10}(?:\s\p{L}{1,5}){0,2}\s)(5|10)(?:[.,]0)?(?![\d/]|[.,]\d)/u;
const SCALE_FIRST = /^5\s?[^\d\s][^\d]{2,10}([1-5][.,]\d{1,2})/;
const LONE_AVERAGE = /^\(?([1-5][.,]\d{1,2})\)?(?:\s?[★☆]|\s?\(|\s\p{L}|\s?[|·]|\s\d|$)/u;
const FILLED_SHARE = /(?:^|[;\s])width:\s*(\d{2,3}(?:\.\d+)?)%/;
const COUNT = /\d{1,3}(?:[ ,.]\d{3})+|\d+/g;
const HIGHEST = 5;
/** How many elements before and after the heading are searched. */
const ELEMENTS_BEFORE = 150;
const ELEMENTS_AFTER = 500;
/** A rating is looked for within this many pieces of text from the heading. */
const REACH = 30;
const LARGEST_WIDGET = 60;
const LONGEST_TEXT = 80;

/**
 * Reads the average rating from the stars beside the heading. A single review's stars stand further down, and a
 * seller's are recognised by their class names.
 */
export function findRating(page: Page, area: ProductArea): ShownRating | undefined {
  const { layout } = area;
  if (!layout.heading) return undefined;
  const end = Math.min(page.elements.length, orderOf(layout.heading) + ELEMENTS_AFTER);
  let best: (ShownRating & { distance: number }) | undefined;
  for (let order = Math.max(0, orderOf(layout.heading) - ELEMENTS_BEFORE); order < end; order++) {
    const element = page.elements[order] as Element;
    if (endOf(element) - order > LARGEST_WIDGET || !isRatingWidget(element)) continue;
    const distance = area.distanceOf(layout.placeOf(element));
    if (distance <= REACH && distance < (best?.distance ?? Infinity) && isProductRating(element, area)) {
      const rating = readWidget(page, element, layout.pieces[layout.placeAfter(element)]?.text ?? '');
      if (rating) best = { ...rating, element, distance };
    }
    order = endOf(element);
  }
  return best;
}

function isRatingWidget(element: Element): boolean {
  const { class: classes, id, 'aria-label': label, 'data-testid': hook, 'data-test': test } = element.attribs;
  return (
    [classes, id, hook ?? test].some((names) => names !== undefined && RATING_NAME.test(names)) ||
    (label !== undefined &&
      /\d.*\s5\b/.test(label) &&
      OUT_OF.test(label) &&
      /star|rat|ster|toil|estrel|stell|звез|星/i.test(label))
  );
}

function isProductRating(element: Element, { layout }: ProductArea): boolean {
  if (layout.zonesOf(element) & (Zone.frame | Zone.related | Zone.dialog) || layout.tiles.tileOf(element)) return false;
  const isOther = (part: Element): boolean =>
    endOf(part) - orderOf(part) <= 2 * LARGEST_WIDGET &&
    (OTHER_RATING.test(rawNamesOf(part)) || /review-?(?:item|list|body)|comment/i.test(rawNamesOf(part)));
  return !closest(element, isOther, OTHER_RATING_LEVELS);
}

function readWidget(page: Page, widget: Element, textAfter: string): Omit<ShownRating, 'element'> | undefined {
  const parts = page.elements.slice(orderOf(widget), endOf(widget) + 1);
  if (parts.some(({ name }) => name === 'input')) return undefined;
  const text = textOf(widget, { limit: LONGEST_TEXT });
  const labels = parts.flatMap(({ attribs }) => attribs['aria-label'] ?? attribs.title ?? attribs.alt ?? []);
  const attribute = (name: RegExp): string | undefined =>
    parts
      .flatMap(({ attribs }) => Object.keys(attribs).flatMap((key) => (name.test(key) ? attribs[key] : [])))
      .find(Boolean);
  const share = parts.map(({ attribs }) => FILLED_SHARE.exec(attribs.style ?? '')?.[1]).find(Boolean);
  const stated = [
    numberOf(attribute(RATING_ATTRIBUTE)),
    numberOf(LONE_AVERAGE.exec(text)?.[1]),
    ...[text, ...labels.slice(0, 2)].map(averageIn),
  ];
  const reviewCount =
    attribute(COUNT_ATTRIBUTE) ?? [text, ...labels, textAfter.slice(0, LONGEST_TEXT)].map(countIn).find(Boolean);
  // Themes draw five full stars behind the real ones, and for a product that nobody has rated.
  const drawn = share && (share !== '100' || reviewCount) ? (Number(share) * HIGHEST) / 100 : 0;
  const rating = [...stated, drawn].find((value) => value >= 1 && value <= HIGHEST);
  // A whole number of stars with no review count is usually a testimonial, not an average.
  return rating && reviewCount !== '0' && (reviewCount || !Number.isInteger(rating))
    ? { rating, reviewCount }
    : undefined;
}

function numberOf(text: string | undefined): number {
  return Number(text?.replace(',', '.'));
}

function averageIn(text: string): number {
  const scaleFirst = SCALE_FIRST.exec(text);
  if (scaleFirst) return numberOf(scaleFirst[1]);
  const [, value, scale] = OUT_OF.exec(text) ?? [];
  return (numberOf(value) * HIGHEST) / Number(scale);
}

/** "(128)" or "128 reviews". */
function countIn(text: string): string | undefined {
  const rest = text.replace(OUT_OF, '').replace(/(?<![\d.,])[0-5][.,]\d{1,2}(?!\d)/, '');
  const bracketed = /\((\d[\d ,.]{0,9})\)/.exec(rest)?.[1];
  if (bracketed) return bracketed;
  const isCount = ({ index, 0: count }: RegExpExecArray): boolean =>
    hasWording(
      rest
        .slice(index + count.length)
        .trim()
        .split(' ', 2)
        .join(' '),
      'reviews',
    );
  return [...rest.matchAll(COUNT)].find(isCount)?.[0];
}
