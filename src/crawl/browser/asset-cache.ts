import { MEGABYTE } from '../../model/limits.js';
import type { HttpResponse } from '../net/http-client.js';

const CACHE_BYTES = 48 * MEGABYTE;
const KEPT_MILLIS = 600_000;
/** A rough size for the headers and the key, so that many tiny files count too. */
const ENTRY_OVERHEAD_BYTES = 2_000;

interface Entry {
  response: HttpResponse;
  until: number;
}

/** A shop's pages share their scripts and styles, so each is downloaded once rather than with every page. */
export class AssetCache {
  private readonly entries = new Map<string, Entry>();
  private bytes = 0;

  get(key: string): HttpResponse | undefined {
    const entry = this.remove(key);
    if (!entry || entry.until < Date.now()) return undefined;
    this.add(key, entry);
    return entry.response;
  }

  offer(key: string, response: HttpResponse): void {
    const { status, headers } = response;
    const control = headers['cache-control'] ?? '';
    // A script with neither a cache lifetime nor a file extension may be generated for one page, with its price in it.
    const isLasting =
      /max-age=[1-9]|immutable/i.test(control) || (!control && /\.(m?js|css)$/.test(response.url.pathname));
    if (status !== 200 || !isLasting || /no-store|no-cache/i.test(control) || headers['set-cookie']) return;
    this.remove(key);
    this.add(key, { response, until: Date.now() + KEPT_MILLIS });
    for (const oldest of this.entries.keys()) {
      if (this.bytes <= CACHE_BYTES) break;
      this.remove(oldest);
    }
  }

  private add(key: string, entry: Entry): void {
    this.entries.set(key, entry);
    this.bytes += cachedBytesOf(entry.response);
  }

  private remove(key: string): Entry | undefined {
    const entry = this.entries.get(key);
    if (entry && this.entries.delete(key)) this.bytes -= cachedBytesOf(entry.response);
    return entry;
  }
}

function cachedBytesOf({ body }: HttpResponse): number {
  return body.length + ENTRY_OVERHEAD_BYTES;
}
