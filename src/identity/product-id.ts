import { createHash } from 'node:crypto';
import { comparableText } from '../values/text.js';
import { spellsName } from './names.js';
import { kindOfParameter, mayNameProduct } from './parameters.js';
import {
  hasGenericPath,
  hasItemPath,
  isHomePage,
  isOneVisitOnly,
  withoutKnownTracking,
  withoutTracking,
} from './same-page.js';
import { siteOf } from './shop.js';
import { decodeUrlPart, isProductSegment, routeOf, segmentsOf, withoutExtension } from './url-parts.js';

/** What a page, a card or a feed shows of a product. It corrects the guesses that are made from its address alone. */
export interface ShownProduct {
  name?: string | null;
  /** The shop's own SKU, not an id that was read from the address. */
  sku?: string | null;
  /** Whether the page's links show that this parameter carries a session. */
  isSession?(parameter: string): boolean;
  /** Whether the page's variants differ in this parameter. */
  choosesVariant?(parameter: string): boolean;
}

const ID_LENGTH = 16;
export const VARIANT_SUFFIX_LENGTH = 8;

/**
 * The id of the product at this address, whichever variant the address selects. A page's id is that of its canonical
 * address, where it has one that can be trusted. Users store ids, so the key must not change for an address that had a
 * right one.
 */
export function productIdOf(url: URL, shown: ShownProduct = {}): string {
  return digest(productKeyOf(url, shown));
}

/** The id of a row for one variant, given the product's id and the shop's id for the variant. */
export function variantRowIdOf(productId: string, variantId: string): string {
  return `${productId}-${digest(variantId, VARIANT_SUFFIX_LENGTH)}`;
}

/** For a product whose usual id turned out to be another product's: its whole address and its SKU or name. */
export function distinctIdOf(url: URL, shown: ShownProduct): string {
  return digest(`${productKeyOf(url, shown)} ${shown.sku ?? ''} ${comparableText(shown.name ?? '')}`);
}

export function digest(text: string, length = ID_LENGTH): string {
  return createHash('sha256').update(text).digest('hex').slice(0, length);
}

/** The parts of an address that name its product. */
export function productKeyOf(url: URL, shown: ShownProduct = {}): string {
  const clean = withoutKnownTracking(url);
  const query = clean.search ? namingParameters(clean, shown).sort() : [];
  return `${siteOf(url)}${clean.pathname.replace(/\/+$/, '')}?${query.join('&')}${namingRoute(url, shown)}`;
}

function namingParameters(url: URL, shown: ShownProduct): [string, string][] {
  const pairs = [...url.searchParams];
  const isNamedByPath = pathNamesProduct(url, shown);
  const isNamed = isNamedByPath || pairs.some((pair) => mayNameProduct(...pair));
  const untracked = withoutTracking(url).searchParams;
  // On a script such as `item.php`, a lone parameter names the product, even if its value looks like a session token.
  const isAllThatNames = pairs.length === 1 && hasGenericPath(url) && !isHomePage(url) && !routeOf(url);
  return pairs.filter(([name, value]) => {
    const kind = kindOfParameter(name);
    if (kind === 'variant' || shown.choosesVariant?.(name)) return false;
    if (kind === 'referral') {
      if (isNamedByPath) return false;
      return untracked.has(name) || (!isNamed && isShown(value, shown)) || isAllThatNames;
    }
    // `page=product` chooses the kind of page, and `page=2` is the part of a listing that linked here.
    if (kind === 'display' || (kind === 'paging' && /^\d*$/.test(value))) return !isNamed;
    if (kind !== 'unknown' || isShown(value, shown)) return true;
    return !(isNamed && isOneVisitOnly(name, value)) && !shown.isSession?.(name);
  });
}

function namingRoute(url: URL, shown: ShownProduct): string {
  // A bare `#/` on the root is kept, since the first release kept it and ids must not change.
  if (url.pathname === '/' && /^#[!/]/.test(url.hash)) return url.hash;
  const route = routeOf(url);
  if (!route) return '';
  const text = decodeUrlPart(route).toLowerCase();
  if (hasGenericPath(url) || text.split(/[#!/=]/).some(isProductSegment)) return route;
  if (pathNamesProduct(url, shown)) return '';
  // On a product's own path, `#!reviews` opens a tab.
  return /\d/.test(text) || spellsName(text, shownNamesOf(shown)) ? route : '';
}

/** Whether the path alone says which product it is. */
function pathNamesProduct(url: URL, shown: ShownProduct): boolean {
  if (hasItemPath(url)) return true;
  const words = segmentsOf(url).filter((segment) => !isProductSegment(withoutExtension(segment)));
  return spellsName(words.map(withoutExtension).join(' '), shownNamesOf(shown));
}

function isShown(value: string, { name, sku }: ShownProduct): boolean {
  const text = comparableText(value);
  return text !== '' && (text === comparableText(sku ?? '') || text === comparableText(name ?? ''));
}

function shownNamesOf({ name }: ShownProduct): string[] {
  return name ? [name] : [];
}
