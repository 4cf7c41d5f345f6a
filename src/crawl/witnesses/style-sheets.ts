import { type PackedSheets, packSheet, unpackSheet } from '../../catalogue/state/profile-store.js';
import type { StyleSheet } from '../../model/shop-profile.js';
import { STYLE_LIMITS, styleSheetKeyOf } from '../../page/styles/page-sheets.js';
import { parseStyleSheet } from '../../page/styles/parse-style-sheet.js';
import type { HttpResponse } from '../net/http-client.js';

export type LoadFile = (url: URL, limitBytes: number) => Promise<HttpResponse | null>;

/** One site's style sheets. Each is asked for once in a run, however many pages wait for it. */
export class SiteStyleSheets {
  /** Those that this run has read. */
  readonly loaded: PackedSheets = {};
  private readonly asked = new Map<string, Promise<void>>();

  /** The sheets at these addresses, with those that they import. For one that fails, an earlier run's copy stands in. */
  async gather(addresses: string[], load: LoadFile, stored: PackedSheets): Promise<Record<string, StyleSheet>> {
    const sheets: Record<string, StyleSheet> = {};
    const waiting = addresses.map((address) => ({ url: new URL(address), depth: 0 }));
    for (const { url, depth } of waiting) {
      const key = styleSheetKeyOf(url);
      if (!this.asked.has(key) && this.asked.size < STYLE_LIMITS.sheetsPerSite)
        this.asked.set(key, this.ask(key, url, load));
      await this.asked.get(key);
      const packed = this.loaded[key] ?? stored[key];
      if (!packed || sheets[key]) continue;
      const sheet = unpackSheet(packed);
      sheets[key] = sheet;
      const imports = depth < STYLE_LIMITS.importDepth ? sheet.imports.slice(0, STYLE_LIMITS.sheetsPerPage) : [];
      waiting.push(...imports.map((address) => ({ url: new URL(address), depth: depth + 1 })));
    }
    return sheets;
  }

  private async ask(key: string, url: URL, load: LoadFile): Promise<void> {
    const response = await load(url, STYLE_LIMITS.bytes);
    // Many shops answer an unknown address with a page.
    if (!response || /html/i.test(response.headers['content-type'] ?? '')) return;
    this.loaded[key] = packSheet(parseStyleSheet(new TextDecoder().decode(response.body), url));
  }
}
