import type { Element } from 'domhandler';
import type { DescribedProduct } from '../../model/candidate.js';
import { identityOf } from '../../page/identity.js';
import type { Layout } from '../../page/layout/layout.js';
import { rawNamesOf } from '../../page/layout/names.js';
import { Zone } from '../../page/layout/zones.js';
import { elementsNamed, type Page } from '../../page/page.js';
import { closest, contains, cssPathOf } from '../../page/tree.js';
import type { Proposals } from '../proposals.js';

const GALLERY_NAME = /gallery|product[-_]*(image|img|media|photo|picture)|main[-_]?(image|img|photo)|zoom|fotorama/i;
const DECORATION = /logo|icon|sprite|badge|flag|payment|placeholder|spinner|loading|blank|pixel|\.svg|\.gif/i;
/** Lazy loaders keep the real address in an attribute of their own. */
const ADDRESS_ATTRIBUTES = ['data-zoom-image', 'data-large_image', 'data-src', 'data-original', 'data-lazy-src', 'src'];
const NOT_THE_PRODUCT = Zone.frame | Zone.related | Zone.reviews | Zone.dialog;
const REACH = 150;
const MOST_TRIED = 40;
const SMALLEST_SIDE = 100;

export function proposeImages(proposals: Proposals, product: DescribedProduct, layout: Layout): void {
  const { page } = proposals;
  const pictures: { element: Element; address: string }[] = [];
  for (const element of elementsNamed(page, 'img')) {
    if (layout.zonesOf(element) & NOT_THE_PRODUCT) continue;
    if (layout.distanceFromHeading(layout.placeOf(element)) > REACH) continue;
    const address = addressOf(element);
    if (address && !DECORATION.test(address) && !layout.tiles.tileOf(element)) pictures.push({ element, address });
    if (pictures.length >= MOST_TRIED) break;
  }
  const [main] = pictures
    .map((picture) => ({ ...picture, score: scoreOf(page, layout, picture.element) }))
    .filter(({ score }) => score >= 1)
    .sort((a, b) => Math.round(b.score) - Math.round(a.score));
  if (!main) return;
  const location = cssPathOf(main.element);
  proposals.add(product, 'image', main.address, location);
  const gallery = closest(
    main.element,
    (part) =>
      part !== main.element &&
      /gallery/i.test(rawNamesOf(part)) &&
      pictures.some(({ element }) => element !== main.element && contains(part, element)),
    8,
  );
  const others = gallery ? pictures.filter(({ element }) => contains(gallery, element)) : [];
  proposals.add(
    product,
    'images',
    [main, ...others].map(({ address }) => address),
    location,
  );
}

function addressOf({ attribs }: Element): string | undefined {
  const [firstOfSet] = (attribs.srcset ?? attribs['data-srcset'] ?? '').trim().split(/\s/);
  return [...ADDRESS_ATTRIBUTES.map((name) => attribs[name]), firstOfSet].find(
    (address) => address && !address.startsWith('data:') && !address.includes('{'),
  );
}

function scoreOf(page: Page, layout: Layout, image: Element): number {
  const { alt, width } = image.attribs;
  const side = Number(width) || undefined;
  let score = alt ? 2 * identityOf(page).matchName(alt) : 0;
  if (closest(image, (part) => GALLERY_NAME.test(rawNamesOf(part)), 5)) score += 2;
  if (side) score += side < SMALLEST_SIDE ? -2 : side >= 3 * SMALLEST_SIDE ? 1 : 0;
  return score + (layout.distanceFromHeading(layout.placeOf(image)) <= 10 ? 1 : 0);
}
