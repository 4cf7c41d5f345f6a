import { fieldKeysOf, isObject, listOf, stringOf } from '../state-value.js';
import type { Subject } from '../subject.js';
import type { Members } from './field-keys.js';

/** An image's addresses by key, the largest first. */
// biome-ignore format: a list of names
const ADDRESS_KEYS = [
  'hiRes', 'original', 'originalSrc', 'zoom', 'zoomUrl', 'full', 'enlarged', 'xlarge', 'large', 'largeUrl', 'url', 'src',
  'imageUrl', 'image_url', 'href', 'link', 'image', 'img', 'medium',
];
const DEEPEST_ADDRESS = 2;
const MOST_IMAGES = 100;

export function describeImages(subject: Subject, members: Members, prefix: string): void {
  if (subject.has('image')) return;
  const [main] = members.all('image');
  const [gallery] = members.all('images');
  const urls = [imageUrlIn(main?.value), ...galleryIn(gallery?.value)];
  const key = (urls[0] ? main : gallery)?.key;
  if (key) subject.images(urls, prefix + key);
}

export function galleryIn(gallery: unknown): string[] {
  return itemsOfGallery(gallery)
    .slice(0, MOST_IMAGES)
    .flatMap((image) => imageUrlIn(image) ?? []);
}

/** A gallery is a list, or an object with a main image and a list of the others, or with a list for each size. */
function itemsOfGallery(gallery: unknown): unknown[] {
  const listed = listOf(gallery);
  if (listed.length > 0 || !isObject(gallery)) return listed;
  const keys = fieldKeysOf(gallery);
  const sized = ADDRESS_KEYS.find((key) => Array.isArray(gallery[key]));
  const others = sized ?? keys.find((key) => /^(alternate|additional|all|other)?_?image(s|_?urls)$/i.test(key));
  const main = keys.find((key) => /^(primary|main)_?(image)?(_?url)?$/i.test(key));
  return [main && gallery[main], ...listOf(others && gallery[others])];
}

/** A bare file name or path needs a base that only the shop's code knows, so only rooted addresses count. */
export function imageUrlIn(image: unknown, depth = 0): string | null {
  if (!isObject(image)) {
    const url = stringOf(Array.isArray(image) ? image[0] : image);
    return url && /^(https?:\/)?\/[^{}]+$/.test(url) && !/\.(mp4|webm|m3u8|pdf)\b/.test(url) ? url : null;
  }
  if (/video|model/i.test(stringOf(image.media_type ?? image.mediaType ?? image.type) ?? '')) return null;
  for (const key of depth < DEEPEST_ADDRESS ? ADDRESS_KEYS : []) {
    const url = imageUrlIn(image[key], depth + 1);
    if (url) return url;
  }
  return null;
}
