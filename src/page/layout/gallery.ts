import type { Element } from 'domhandler';
import { isDecoration, isOfTheme, type Photo, PhotoSet, photoAt } from '../../values/photos.js';
import { identityOf } from '../identity.js';
import { oncePerPage } from '../once-per-page.js';
import { elementsNamed, type Page } from '../page.js';
import { closest, contains, orderOf, parentOf, UpTo, within } from '../tree.js';
import { BACKGROUND, isImageFile, largestPhotoOf } from './image-address.js';
import { type Layout, layoutOf } from './layout.js';
import { rawNamesOf } from './names.js';
import { leadsElsewhere } from './tiles.js';
import { Zone } from './zones.js';

/** How many ancestors of an image are searched for its link, `noscript` or `template`. */
const WRAPPER_LEVELS = 3;
const THUMBNAIL_LIST_LEVELS = 4;
/** An image is large from this many times `SMALLEST_MAIN`. */
const LARGE_IMAGE_FACTOR = 3;

export interface Gallery {
  main: Element;
  /** Each photo once, the main one first. */
  photos: Photo[];
  /** Whether it has clear signs of being the product's gallery, beyond standing near the heading. */
  isMarked: boolean;
}

interface Picture {
  element: Element;
  photo: Photo;
}

const GALLERY_NAME =
  /galler|galeri|(?:product|prod|pdp|item|goods|detail)s?[-_]*(?:main|additional)?[-_]*(?:ima?ge?|media|photo|picture|slide|thumb)|(?:main|big|large|view|key|hero)[-_]?(?:image|img|photo)|(?:image|img|photo)[-_]?(?:main|block|slider|carousel)|zoom|fotorama|fancybox|magnific/i;
const NOT_A_PHOTO_NAME =
  /swatch|badge|sticker|ribbon|logo|(?<![a-z])(?:icons?|flags?|share|social|avatar|award|energy)(?![a-z])|video[-_]?(?:thumb|poster|block)|manufacturer|(?<![a-z])brands?(?![a-z])|categor/i;
const CURRENT_NAME = /active|selected|current/i;
const NOT_THE_PRODUCT = Zone.frame | Zone.reviews | Zone.breadcrumbs;
/** The main image is looked for within this many pieces of text from the heading. */
const REACH = 150;
const BESIDE_HEADING = 12;
const MOST_TRIED = 40;
const MOST_IN_GALLERY = 300;
const SMALLEST_MAIN = 100;
const SMALLEST_THUMBNAIL = 35;
/** A gallery holds captions and counters, but no more running text than this. */
const MOST_TEXT = 400;
const NAME_LEVELS = 5;
/**
 * Only this many characters of the class names are read. Later classes often name the product's tags and categories.
 */
const NAMES_READ = 80;

/**
 * Scores for signs that an image is the product's main one. It needs a total of 1, or `MARKED` to overrule the markup.
 */
const SCORES = { declared: 3, altIsName: 2, inGallery: 2, enlarges: 1, large: 1, near: 1, small: -1, aside: -1.5 };
const MARKED = 2.5;

const ELEMENTS_AROUND_HEADING = 200;

/** Every `img`, and near the heading also the elements that have a photo as their background. */
const imagesOf = oncePerPage((page): Element[] => {
  const { heading } = layoutOf(page);
  const at = heading ? orderOf(heading) : 0;
  const backgrounds = page.elements
    .slice(Math.max(0, at - ELEMENTS_AROUND_HEADING), at + ELEMENTS_AROUND_HEADING)
    .filter(
      ({ name, attribs, children }) =>
        attribs.style && name !== 'img' && children.length <= 1 && BACKGROUND.test(attribs.style),
    );
  const images = elementsNamed(page, 'img');
  return backgrounds.length === 0 ? images : [...images, ...backgrounds].sort((a, b) => orderOf(a) - orderOf(b));
});

/** The product's photos as the page shows them. */
export const galleryOf = oncePerPage((page): Gallery | null => {
  const layout = layoutOf(page);
  const best = findMainPicture(page, layout);
  if (!best) return null;
  const { main } = best;
  const root = galleryAround(main.element, layout);
  const pictures = within(root, imagesOf(page), (image) => image)
    .slice(0, MOST_IN_GALLERY)
    .flatMap((image) => (image === main.element ? main : (pictureOf(image, page, layout, true) ?? [])))
    .filter(({ photo }) => !isOfTheme(photo, main.photo));
  const photos = joinStrips(main, pictures, root);
  return {
    main: main.element,
    photos: photos.length > 1 ? photos : withSameNumber(main, page, layout),
    isMarked: best.score >= MARKED,
  };
});

/**
 * Adds thumbnails from outside the gallery that share the main image's folder and number, such as 4711_A and 4711_B.
 */
function withSameNumber(main: Picture, page: Page, layout: Layout): Photo[] {
  const number = /^.*?\d{5,}/.exec(main.photo.name)?.[0];
  if (!number) return [main.photo];
  const stem = main.photo.key.slice(0, -main.photo.name.length) + number;
  const sameNumber = imagesOf(page)
    .filter((image) => image !== main.element && layout.distanceFromHeading(layout.placeOf(image)) <= BESIDE_HEADING)
    .slice(0, MOST_TRIED)
    .flatMap((image) => pictureOf(image, page, layout)?.photo ?? [])
    .filter(({ key }) => key.startsWith(stem) && !/\d/.test(key.charAt(stem.length)));
  return new PhotoSet([main.photo, ...sameNumber]).photos;
}

/** The element that stands for an image in the layout, which leaves out what `noscript` and `template` hold. */
function placeHolderOf(image: Element): Element {
  return (
    (closest(image, ({ name }) => name === 'noscript' || name === 'template', WRAPPER_LEVELS)?.parent as Element) ??
    image
  );
}

function pictureOf(element: Element, page: Page, layout: Layout, isInGallery = false): Picture | undefined {
  if (layout.zonesOf(placeHolderOf(element)) & NOT_THE_PRODUCT && !isInGallery) return undefined;
  if (Number(element.attribs.width || SMALLEST_MAIN) < SMALLEST_THUMBNAIL) return undefined;
  const link = closest(element, ({ name }) => name === 'a', WRAPPER_LEVELS)?.attribs.href;
  if (!isImageFile(link) && leadsElsewhere(link, page) && !/image|photo|zoom|popup|galler/i.test(link ?? ''))
    return undefined;
  const isNamedOther = closest(
    element,
    (part) => NOT_A_PHOTO_NAME.test(rawNamesOf(part).slice(0, NAMES_READ)),
    UpTo.parent,
  );
  if (isNamedOther && element.attribs.alt !== layout.name) return undefined;
  const photo = largestPhotoOf(element);
  // A photo that a shopper can enlarge is the product's, whatever its file is called.
  if (!photo || (!isImageFile(link) && isDecoration(photo.address, layout.name ?? page.title))) return undefined;
  return { element, photo };
}

function findMainPicture(page: Page, layout: Layout): { main: Picture; score: number } | undefined {
  const declared = page.meta.get('og:image')?.[0];
  const declaredName = declared && photoAt(declared).name;
  const distanceOf = (image: Element): number => {
    const place = layout.placeOf(placeHolderOf(image));
    // Where the heading is the shop's own, or missing, the gallery still stands shortly before the buy button.
    const toButton = layout.shownButton && layout.stepsBetween(place, layout.shownButton.index);
    return Math.min(
      layout.distanceFromHeading(place),
      toButton !== undefined && toButton >= 0 ? toButton + BESIDE_HEADING + 1 : Infinity,
      layout.heading ? Infinity : REACH,
    );
  };
  let best: { main: Picture; score: number } | undefined;
  let tried = 0;
  for (const element of imagesOf(page)) {
    const distance = distanceOf(element);
    const main = distance <= REACH && !layout.tiles.tileOf(element) && pictureOf(element, page, layout);
    if (!main) continue;
    const { alt, width, itemprop } = element.attribs;
    const side = Number(width) || undefined;
    let score = alt ? SCORES.altIsName * identityOf(page).matchName(alt) : 0;
    if (main.photo.name === declaredName || itemprop === 'image') score += SCORES.declared;
    if (closest(element, (part) => GALLERY_NAME.test(rawNamesOf(part)), NAME_LEVELS)) score += SCORES.inGallery;
    if (isImageFile(parentOf(element)?.attribs.href)) score += SCORES.enlarges;
    if (side)
      score += side < SMALLEST_MAIN ? SCORES.small : side >= LARGE_IMAGE_FACTOR * SMALLEST_MAIN ? SCORES.large : 0;
    if (distance <= BESIDE_HEADING) score += SCORES.near;
    if (layout.zonesOf(element) & (Zone.related | Zone.dialog | Zone.hidden | Zone.description)) score += SCORES.aside;
    if (score >= 1 && Math.round(score) > Math.round(best?.score ?? 0)) best = { main, score };
    if (++tried >= MOST_TRIED) break;
  }
  return best;
}

/** The largest part of the page around the main image that holds neither the heading, the price nor running text. */
function galleryAround(image: Element, layout: Layout): Element {
  const isTooMuch = (part: Element): boolean => {
    if (part.name === 'body' || (layout.heading && contains(part, layout.heading))) return true;
    if (layout.buttons[0] && contains(part, layout.buttons[0].element)) return true;
    const [start, end] = [layout.placeOf(part), layout.placeAfter(part)];
    let length = 0;
    for (const { text, zones } of layout.pieces.slice(start, Math.min(end, start + MOST_TEXT))) {
      if (!(zones & (Zone.hidden | Zone.dialog)) && !text.includes(layout.name ?? '\n')) length += text.length;
    }
    return length > MOST_TEXT;
  };
  const root = closest(image, (part) => !parentOf(part) || isTooMuch(parentOf(part) as Element)) ?? image;
  // A column of the page can hold banners below a gallery that is named as one.
  let named: Element | null = null;
  for (let part = parentOf(image); part && contains(root, part); part = parentOf(part)) {
    if (/galler|galeri/i.test(rawNamesOf(part))) named = part;
  }
  return named && countLevels(named, root) > 2 ? (parentOf(named) as Element) : root;
}

function countLevels(inner: Element, outer: Element): number {
  return inner === outer ? 0 : 1 + countLevels(parentOf(inner) as Element, outer);
}

/**
 * Galleries repeat their photos as slides, thumbnails and a lightbox, not always under the same names. Images that are
 * nested alike are one strip. The longest strip is the gallery, and the others add to it only if they share a photo with it.
 */
function joinStrips(main: Picture, pictures: Picture[], root: Element): Photo[] {
  const byNesting = new Map<string, Picture[]>();
  for (const picture of pictures) {
    const nesting = nestingOf(picture.element, root);
    byNesting.set(nesting, [...(byNesting.get(nesting) ?? []), picture]);
  }
  const strips = [...byNesting.values()]
    .map((members) => ({ members, set: new PhotoSet(members.map(({ photo }) => photo)) }))
    .sort((a, b) => b.set.photos.length - a.set.photos.length || +b.members.includes(main) - +a.members.includes(main));
  const [longest, ...others] = strips;
  if (!longest) return [main.photo];
  const { set } = longest;
  let isMainListed = longest.members.includes(main);
  for (const strip of others) {
    const missing = set.enlargeFrom(strip.set);
    const sharesPhoto = missing.length < strip.set.photos.length;
    if (sharesPhoto) set.photos.push(...missing);
    else if (missing.length === set.photos.length && missing.length > 1) {
      // The same photos under other names: the strip with the main image has the larger ones.
      if (strip.members.includes(main)) set.photos.splice(0, missing.length, ...missing);
    } else {
      // A gallery of two photos may nest them differently, so that each is a strip of its own.
      const isSecond = longest.members.length === 1 && strip.members.every(({ element }) => isClickable(element));
      if (!isSecond || strip.members.some(({ element }) => isCurrent(element, root))) continue;
      set.photos.push(...missing);
    }
    isMainListed ||= strip.members.includes(main);
  }
  const at = set.indexOf(main.photo);
  if (at !== -1) return [...set.photos.splice(at, 1), ...set.photos];
  if (isMainListed) return set.photos;
  // A thumbnail that is marked as the current one is the main image again.
  const current = longest.members.findIndex(({ element }) => isCurrent(element, root));
  return [main.photo, ...set.photos.filter((_, index) => index !== current)];
}

function isCurrent(image: Element, root: Element): boolean {
  return (
    closest(image, (part) => contains(root, part) && CURRENT_NAME.test(part.attribs.class ?? ''), UpTo.grandparent) !==
    null
  );
}

function isClickable(image: Element): boolean {
  return closest(image, ({ name }) => name === 'a', UpTo.parent) !== null;
}

function nestingOf(image: Element, root: Element): string {
  let nesting = '';
  for (let part: Element | null = image; part && part !== root; part = parentOf(part)) nesting += `${part.name} `;
  const list = closest(
    image,
    (part) => /thumb|nav|pager/i.test(part.attribs.class ?? '') && part !== image,
    THUMBNAIL_LIST_LEVELS,
  );
  return list && contains(root, list) && list !== root ? `${nesting}thumbnails` : nesting;
}
