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

const LIST_NAME =
  /(\w{0,30}(?:ima?ge?s|gallery|media|photos|pictures|slides|imagelist)\w{0,20}|data|initial)["']?\s*[:=]\s*$/i;
const LONGEST_LIST_NAME = 60;
/** How far before the main photo's name its list may open, in characters and in opening brackets. */
const LOOK_BACK = 8_000;
/** After a match, this many characters are skipped, since the other sizes of the same photo follow closely. */
const HIT_SPACING = 600;
const BRACKETS_BACK = 4;
const LONGEST_LIST = 100_000;
const SHORTEST_LIST = 100;
const ELEMENTS_AROUND = 200;
const SHORTEST_NAME = 6;
const MOST_HITS = 60;
const MOST_TRIED = 6;

/**
 * A gallery widget's own list, which names no product and no price: Magento's, and those of many themes. It is known by
 * holding the photo that the page shows or declares as its main one.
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
    let lastStart: number | undefined;
    for (let hit = text.indexOf(written); hit !== -1; hit = text.indexOf(written, hit + HIT_SPACING)) {
      const opening = listBefore(text, hit);
      if (opening && opening.start === lastStart) continue;
      lastStart = opening?.start;
      if (++hits > MOST_HITS || (opening && ++tried > MOST_TRIED)) return [];
      if (!opening) continue;
      const addresses = readPhotoList(text, opening.start);
      const photos = new PhotoSet(addresses.map(photoAt));
      if (photos.photos.length < 2 || !photos.photos.some(({ name }) => name === main.name)) continue;
      const product = proposals.product('script', 'own');
      proposals.add(product, 'images', addresses, `script.${opening.name}`);
      return [product];
    }
  }
  return [];
}

function listBefore(text: string, hit: number): { name: string; start: number } | undefined {
  const from = Math.max(0, hit - LOOK_BACK);
  const before = text.slice(from, hit);
  let at = before.length;
  for (let bracket = 0; bracket < BRACKETS_BACK && at > 0; bracket++) {
    at = before.lastIndexOf('[', at - 1);
    const name = at > 0 && LIST_NAME.exec(before.slice(Math.max(0, at - LONGEST_LIST_NAME), at))?.[1];
    if (name) return { name, start: from + at };
  }
  return undefined;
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

function readPhotoList(text: string, start: number): string[] {
  const rest = text.slice(start, start + LONGEST_LIST);
  const items = parseLiteral(rest.slice(0, endOfBrackets(rest, 0)));
  if (!Array.isArray(items) || items.some(isProductOrLink)) return [];
  return items.flatMap((item) => imageUrlIn(item) ?? []);
}

/** A list of products with one picture each looks like a gallery, but has prices or links to pages. */
function isProductOrLink(item: unknown): boolean {
  if (!isObject(item)) return false;
  const link = stringOf(item.link ?? item.href);
  return Object.keys(item).some((key) => /price/i.test(key)) || (link !== null && !isImageFile(link));
}
