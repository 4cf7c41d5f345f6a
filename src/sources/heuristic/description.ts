import { Element } from 'domhandler';
import type { DescribedProduct } from '../../model/candidate.js';
import type { Layout } from '../../page/layout/layout.js';
import { namesOf } from '../../page/layout/names.js';
import { Zone } from '../../page/layout/zones.js';

import { textOf } from '../../page/text.js';
import { closest, contains, cssPathOf } from '../../page/tree.js';
import { isOnlyWording } from '../../values/wording.js';
import type { Proposals } from '../proposals.js';

const OTHER_DESCRIPTION =
  /\b(shipping|delivery|brand|category|collection|seller|shop|store|cookie|meta|image|option|plan|payment|icon|feature|warranty|size)s?-desc/;
const NOT_THE_PRODUCT = Zone.frame | Zone.related | Zone.reviews | Zone.dialog | Zone.option;
const SHORTEST = 20;
const MOST_TRIED = 12;

/** The longest block that is named as the description, or that follows such a title. A closed tab counts. */
export function proposeDescription(proposals: Proposals, product: DescribedProduct, layout: Layout): void {
  const isOwn = (element: Element): boolean =>
    !(layout.zonesOf(element) & NOT_THE_PRODUCT) &&
    !(layout.heading && contains(element, layout.heading)) &&
    !(layout.buttons[0] && contains(element, layout.buttons[0].element)) &&
    !layout.tiles.tileOf(element);
  const skip = (part: Element): boolean =>
    part.name === 'button' ||
    (layout.zonesOf(part) & NOT_THE_PRODUCT) !== 0 ||
    (/^h[2-5]$/.test(part.name) && isTitle(textOf(part, { limit: 60 })));
  const named = namedBlocks(layout, isOwn);
  const sizeOf = (element: Element): number =>
    layout.pieces
      .slice(layout.placeOf(element), layout.placeAfter(element))
      .reduce((size, { text, zones }) => size + (zones & NOT_THE_PRODUCT ? 0 : text.length), 0);
  const [best] = (named.length > 0 ? named : titledBlocks(layout).filter(isOwn))
    .map((element) => ({ element, size: sizeOf(element) }))
    .sort((a, b) => b.size - a.size);
  const text = best ? textOf(best.element, { skip }) : '';
  if (best && text.length >= SHORTEST) proposals.add(product, 'description', text, cssPathOf(best.element));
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

function isTitle(text: string): boolean {
  return isOnlyWording(text, 'description');
}

function nextElement(element: Element): Element | null {
  let next = element.next;
  while (next && !(next instanceof Element && next.children.length > 0)) next = next.next;
  return next;
}
