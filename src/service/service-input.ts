import { type Input, parseInput, parseSettings } from '../config/input.js';
import { isPlainObject } from '../config/schema-parts.js';
import type { Log } from '../crawl/run/crawl-host.js';

/** Settings that a user might expect to hold, although the service stores and compares nothing. */
const RUN_ONLY_KEYS = ['catalogueName', 'maxProducts', 'maxPages', 'ownProducts', 'ownProductsUrl'] as const;

/** A crawl's input, in which `startUrls` is optional: its URLs are not loaded, and only name hosts that may be private. */
export function parseServiceInput(given: unknown, log: Log): Input {
  const hasUrls = isPlainObject(given) && Array.isArray(given.startUrls) && given.startUrls.length > 0;
  const input = hasUrls ? parseInput(given) : { ...parseSettings(given), startUrls: [] };
  const idle = RUN_ONLY_KEYS.filter((key) => input[key] !== undefined);
  if (idle.length > 0)
    log('warning', `The service reads single pages and stores nothing, so it ignores ${idle.join(' and ')}.`);
  return { ...input, mode: 'products' };
}
