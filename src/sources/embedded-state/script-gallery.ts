import type { DescribedProduct } from '../../model/candidate.js';
import { galleryOf } from '../../page/layout/gallery.js';
import { isImageFile } from '../../page/layout/image-address.js';
import { layoutOf } from '../../page/layout/layout.js';
import { elementsNamed, type Page } from '../../page/page.js';
import { orderOf } from '../../page/tree.js';
import { PhotoSet, photoAt } from '../../values/photos.js';
import type { Proposals } from '../proposals.js';
import { imageUrlIn } from './generic/images.js';
import { endOfBrackets } from './payloads/brackets.js';
import { parseLiteral } from './payloads/js-literal.js';
import { isObject, stringOf } from './state-value.js';

const LIST_OPENING =
  /(\w*(?:ima?ge?s|gallery|media|photos|pictures|slides|imagelist)\w*|data|initial)["']?\s*[:=]\s*\[/gi;
/** How far before the main photo's name its list may open. */
const LOOK_BACK = 600;
const LONGEST_LIST = 100_000;
const SHORTEST_LIST = 100;
const ELEMENTS_AROUND = 200;
const SHORTEST_NAME = 6;
const MOST_HITS = 60;
const MOST_TRIED = 6;

/**
 * A gallery widget's own list, which names no product and no price: Magento's, and those of many themes. It is known by
 * opening with the photo that the page shows or declares as its main one.
 */
export function describeScriptGallery(proposals: Proposals): DescribedProduct[] {
  const { page } = proposals;
  const declared =
    page.meta.get('og:image')?.[0] ??
    elementsNamed(page, 'meta').find(({ attribs }) => attribs.itemprop === 'image')?.attribs.content;
  const main = galleryOf(page)?.photos[0] ?? (declared ? photoAt(declared) : undefined);
  const at = main?.address.toLowerCase().lastIndexOf(main.name) ?? -1;
  if (!main || at === -1 || main.name.length < SHORTEST_NAME) return [];
  const written = main.address.slice(at, at + main.name.length);
  let [hits, tried] = [0, 0];
  for (const text of dataTextsOf(page)) {
    for (let hit = text.indexOf(written); hit !== -1; hit = text.indexOf(written, hit + LOOK_BACK)) {
      const from = Math.max(0, hit - LOOK_BACK);
      const opening = [...text.slice(from, hit).matchAll(LIST_OPENING)].at(-1);
      if (++hits > MOST_HITS || (opening && ++tried > MOST_TRIED)) return [];
      if (!opening) continue;
      const addresses = readList(text, from + opening.index + opening[0].length - 1);
      const photos = new PhotoSet(addresses.map(photoAt));
      if (photos.photos.length < 2 || !photos.photos.some(({ name }) => name === main.name)) continue;
      const product = proposals.product('script', 'own');
      proposals.add(product, 'images', addresses, `script.${opening[1]}`);
      return [product];
    }
  }
  return [];
}

/** Scripts, and the attributes near the heading in which frameworks take a component's data. */
function* dataTextsOf(page: Page): Generator<string> {
  for (const { text, type } of page.scripts) if (!type.includes('ld+json')) yield text;
  const { heading } = layoutOf(page);
  const at = heading ? orderOf(heading) : 0;
  for (const { attribs } of page.elements.slice(Math.max(0, at - ELEMENTS_AROUND), at + ELEMENTS_AROUND)) {
    for (const name in attribs) {
      const value = attribs[name] as string;
      if (value.length >= SHORTEST_LIST && value.includes('[')) yield `${name}=${value}`;
    }
  }
}

function readList(text: string, start: number): string[] {
  const rest = text.slice(start, start + LONGEST_LIST);
  const items = parseLiteral(rest.slice(0, endOfBrackets(rest, 0)));
  if (!Array.isArray(items) || items.some(isProductOrLink)) return [];
  return items.flatMap((item) => imageUrlIn(item) ?? []);
}

/** A list of products with one picture each opens the same way. */
function isProductOrLink(item: unknown): boolean {
  if (!isObject(item)) return false;
  const link = stringOf(item.link ?? item.href);
  return Object.keys(item).some((key) => /price/i.test(key)) || (link !== null && !isImageFile(link));
}
