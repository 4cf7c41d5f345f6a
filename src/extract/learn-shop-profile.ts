import { type ExtractOptions, parseExtractOptions } from '../config/extraction-settings.js';
import { InputError, quote } from '../config/input-error.js';
import { PROFILE_VERSION, type ShopProfile } from '../model/shop-profile.js';
import { STYLE_LIMITS, styleSheetKeyOf } from '../page/styles/page-sheets.js';
import { parseStyleSheet } from '../page/styles/parse-style-sheet.js';
import { LayoutTally } from './profile/layout-tally.js';
import { readPage } from './read-page.js';

/** A page with the options that `extractProduct` would take for it. */
export type ProfilePage = Omit<ExtractOptions, 'profile'> & { page: string | Uint8Array };

/**
 * Learns how to read a shop's pages from some of its product pages, in any order, and from its style sheets (address to
 * CSS). It learns only from pages whose markup and visible price agree. It throws for bad arguments, never for a bad
 * page.
 */
export function learnShopProfile(pages: Iterable<ProfilePage>, styleSheets: Record<string, string> = {}): ShopProfile {
  if (typeof pages === 'string' || typeof pages?.[Symbol.iterator] !== 'function')
    throw new InputError('pages: Must be a list of { page, url }.');
  const profile: ShopProfile = { formatVersion: PROFILE_VERSION, layout: null, styleSheets: {} };
  for (const [address, css] of Object.entries(styleSheets)) {
    const url = URL.parse(address);
    if (!url || typeof css !== 'string')
      throw new InputError(`styleSheets: ${quote(address)} must be a sheet's full address, with its CSS as the value.`);
    if (css.length <= STYLE_LIMITS.bytes) profile.styleSheets[styleSheetKeyOf(url)] = parseStyleSheet(css, url);
  }

  const tally = new LayoutTally();
  const learnedIds = new Set<string>();
  for (const given of pages) {
    const { page, ...options } = given ?? {};
    if (typeof page !== 'string' && !ArrayBuffer.isView(page))
      throw new InputError("pages: Each must be { page, url }, with the page's HTML as a string or as bytes.");
    const { url, contentType, ...settings } = parseExtractOptions(options);
    const { extraction, observe } = readPage(page, { url, contentType, profile }, settings);
    if (extraction.status === 'not-a-product' || learnedIds.has(extraction.record.id)) continue;
    learnedIds.add(extraction.record.id);
    tally.add(observe().facts);
  }
  return { ...profile, layout: tally.layout() };
}
