import { Element, Text } from 'domhandler';
import type { DescribedProduct } from '../../model/candidate.js';
import type { Layout } from '../../page/layout/layout.js';
import { namesOf } from '../../page/layout/names.js';
import { Zone } from '../../page/layout/zones.js';

import { textOf } from '../../page/text.js';
import { closest, contains, cssPathOf } from '../../page/tree.js';
import { isOnlyWording } from '../../values/wording.js';
import type { Proposals } from '../proposals.js';

const OTHER_DESCRIPTION =
  /\b(shipping|delivery|opinion-content|review|brand|category|collection|seller|shop|store|cookie|meta|image|option|plan|payment|icon|feature|warranty|size)s?-desc/;
const NOT_THE_PRODUCT = Zone.frame | Zone.related | Zone.reviews | Zone.dialog | Zone.option;
const SHORTEST = 20;
const MOST_TRIED = 12;
const MOST_PROPOSED = 3;

/** The blocks that are named as a description, or that follow such a title, likeliest first. A closed tab counts. */
export function proposeDescription(proposals: Proposals, product: DescribedProduct, layout: Layout): void {
  const isOwn = (element: Element): boolean =>
    !(layout.zonesOf(element) & NOT_THE_PRODUCT) &&
    !(layout.heading && contains(element, layout.heading)) &&
    !(layout.buttons[0] && contains(element, layout.buttons[0].element)) &&
    !layout.tiles.tileOf(element);
  const skip = (part: Element): boolean =>
    part.name === 'button' || (layout.zonesOf(part) & NOT_THE_PRODUCT) !== 0 || isTitleElement(part);
  const named = namedBlocks(layout, isOwn);
  const sizeOf = (element: Element): number =>
    layout.pieces
      .slice(layout.placeOf(element), layout.placeAfter(element))
      .reduce((size, { text, zones }) => size + (zones & NOT_THE_PRODUCT ? 0 : text.length), 0);
  const blocks = [...new Set([...named, ...titledBlocks(layout).filter(isOwn)])]
    .map((element) => ({
      element,
      size: sizeOf(element),
      distance: layout.distanceFromHeading(layout.placeOf(element)),
    }))
    .filter(({ size }) => size >= SHORTEST)
    .sort((a, b) => likelihoodOf(b) - likelihoodOf(a));
  for (const { element } of blocks.slice(0, MOST_PROPOSED)) {
    const text = textOf(element, { skip });
    if (text.length >= SHORTEST) proposals.add(product, 'description', text, cssPathOf(element));
  }
}

/** Past a few paragraphs, length says no more, and nearness to the heading decides. */
function likelihoodOf({ size, distance }: { size: number; distance: number }): number {
  return Math.min(size, 1_000) / (1 + Math.min(distance, 1_000) / 300);
}

function namedBlocks(layout: Layout, isOwn: (element: Element) => boolean): Element[] {
  const blocks: Element[] = [];
  for (const element of layout.openersOf(Zone.description)) {
    if (element.children.length === 0 || /^(a|button|li|h\d)$/.test(element.name) || !isOwn(element)) continue;
    if (!OTHER_DESCRIPTION.test(namesOf(element)) && blocks.push(element) >= MOST_TRIED) break;
  }
  return blocks;
}

function titledBlocks(layout: Layout): Element[] {
  const titles = layout.pieces.filter(
    ({ text, zones }) => !(zones & NOT_THE_PRODUCT) && text.length < 40 && isTitle(text),
  );
  return titles.slice(0, MOST_TRIED).flatMap(({ element }) => {
    const title = closest(element, (part) => nextElement(part) !== null, 2);
    return (title && nextElement(title)) ?? [];
  });
}

function isTitleElement({ children: [only, ...others] }: Element): boolean {
  return others.length === 0 && only instanceof Text && only.data.length < 80 && isTitle(only.data);
}

function isTitle(text: string): boolean {
  return isOnlyWording(text, 'description');
}

function nextElement(element: Element): Element | null {
  let next = element.next;
  while (next && !(next instanceof Element && next.children.length > 0)) next = next.next;
  return next;
}
