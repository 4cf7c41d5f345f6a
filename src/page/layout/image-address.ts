import type { Element } from 'domhandler';
import { isStandIn, type Photo, photoAt } from '../../values/photos.js';
import { childrenOf, closest, endOf, orderOf, parentOf } from '../tree.js';

const ZOOM_ATTRIBUTE = /zoom|large|full|big|hires|hi-res|high-?res|master|magnif|max|origin|href/;
const LAZY_ATTRIBUTE = /src$|lazy|ima?ge?$|url$|^data-bg/;
export const BACKGROUND = /background(?:-image)?:\s*url\(\s*['"]?([^'")]+)/;
const SRCSET_ENTRY = /^\s*(\S+)(?:\s+(\S+))?/;
const IMAGE_FILE = /\.(?:jpe?g|png|webp|avif|gif)(?:$|[?#&])/i;
/** A link, a slide and a zoom wrapper may lie between the image and the attribute with its large version. */
const WRAPPER_LEVELS = 3;
const LARGEST_WRAPPER = 8;

export function isImageFile(address: string | undefined): address is string {
  return (
    address !== undefined && IMAGE_FILE.test(address) && !/^\s*(?:javascript:|[{[])|[?&](?:media|u|text)=/.test(address)
  );
}

/** The largest version of an image: from a zoom link, a `srcset`, a lazy loader's attribute or `src`. */
export function largestPhotoOf(image: Element): Photo | undefined {
  const parent = parentOf(image);
  const sources = parent?.name === 'picture' ? childrenOf(parent).filter((child) => child !== image) : [];
  const shown = widestOf([image]) ?? lazyAddressOf(image) ?? widestOf(sources);
  const zoomed = zoomAddressOf(image);
  const photo = shown ? photoAt(shown) : undefined;
  const zoom = zoomed && zoomed !== shown ? photoAt(zoomed) : undefined;
  if (!photo || !zoom) return photo ?? zoom;
  // The zoom image is preferred, unless it is the same photo and its URL gives a smaller width.
  return zoom.key === photo.key && zoom.width < photo.width ? photo : zoom;
}

function usable(value: string | undefined): string | undefined {
  // Shopify's lazy loader replaces `_{width}x` in the URL. Without that part, the URL gives the original image.
  const address = value?.trim().replace(/_(?:\{width\}|%7Bwidth%7D)x/, '');
  const isAddress = address && /[/.]/.test(address) && !/[{}<>]|^(?:#|javascript:|\[)/.test(address);
  return isAddress && !isStandIn(address) ? address : undefined;
}

function lazyAddressOf({ attribs }: Element): string | undefined {
  for (const name in attribs) {
    const address = name !== 'src' && name[0] !== ':' && LAZY_ATTRIBUTE.test(name) ? usable(attribs[name]) : undefined;
    if (address?.includes('/') && !/error|fallback|default|thumb/.test(name)) return address;
  }
  return usable(attribs.src ?? BACKGROUND.exec(attribs.style ?? '')?.[1]);
}

function zoomAddressOf(image: Element): string | undefined {
  let found: string | undefined;
  closest(
    image,
    (part) => {
      if (endOf(part) - orderOf(part) > LARGEST_WRAPPER) return true;
      for (const name in part.attribs) {
        const value = part.attribs[name];
        const names = ZOOM_ATTRIBUTE.test(name) || (part !== image && LAZY_ATTRIBUTE.test(name));
        if (names && !name.endsWith('set') && isImageFile(value)) found ??= usable(value);
      }
      return found !== undefined;
    },
    WRAPPER_LEVELS,
  );
  return found;
}

/**
 * The widest image in the elements' `srcset`. URLs may contain commas, so it is split only at a comma after a
 * descriptor or before a space.
 */
function widestOf(elements: Element[]): string | undefined {
  const entries: { written: string | undefined; width: number }[] = [];
  for (const { attribs } of elements) {
    const set = attribs['data-srcset'] ?? attribs['data-lazy-srcset'] ?? attribs.srcset;
    for (const entry of set?.split(/,(?:(?<=\s[\d.]{1,6}[wx],)|\s)/) ?? []) {
      const [, written, descriptor = '1x'] = SRCSET_ENTRY.exec(entry) ?? [];
      entries.push({ written, width: Number.parseFloat(descriptor) || 0 });
    }
  }
  for (const { written } of entries.sort((a, b) => b.width - a.width)) {
    const address = usable(written);
    if (address) return address;
  }
  return undefined;
}
