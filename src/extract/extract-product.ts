import { type ExtractOptions, parseExtractOptions } from '../config/extraction-settings.js';
import { InputError } from '../config/input-error.js';
import type { Extraction } from '../model/record.js';
import { releasePage } from '../page/release-page.js';
import { readPage } from './read-page.js';

/** Reads one page's product. Bytes are decoded as a browser would. It throws for bad options, never for a bad page. */
export function extractProduct(page: string | Uint8Array, options: ExtractOptions): Extraction {
  const { url, contentType, profile, ...settings } = parseExtractOptions(options);
  if (typeof page !== 'string' && !ArrayBuffer.isView(page)) {
    throw new InputError("page: Must be the page's HTML, as a string or as bytes.");
  }
  const reading = readPage(page, { url, contentType, profile }, settings);
  if (reading.page) releasePage(reading.page);
  return reading.extraction;
}
