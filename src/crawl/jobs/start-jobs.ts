import { createHash } from 'node:crypto';
import type { Input } from '../../config/input.js';
import { downloadAddressOf } from '../../config/list-address.js';
import { shardOf } from '../../identity/shop.js';
import type { Job, Start } from './job.js';

/** The pages and the remote lists that the input names. */
export function startsOf({ startUrls }: Input): { pages: Start[]; lists: Start[] } {
  const [pages, lists]: [Start[], Start[]] = [[], []];
  for (const entry of startUrls) {
    if (typeof entry === 'string') pages.push({ inputUrl: entry, userData: null });
    else if ('url' in entry) pages.push({ inputUrl: entry.url, userData: entry.userData ?? null });
    else lists.push({ inputUrl: entry.requestsFromUrl, userData: entry.userData ?? null });
  }
  return { pages, lists };
}

export function isInShard({ shard }: Input, { inputUrl }: Start): boolean {
  return !shard || shardOf(new URL(inputUrl), shard.count) === shard.index;
}

/** A URL that is listed twice with different `userData` is two jobs, so that each entry gets a row. */
export function startJob(kind: 'start' | 'list', { inputUrl, userData }: Start): Job {
  // The key is stored, and a list's address often holds a token.
  const name = kind === 'list' ? createHash('sha256').update(inputUrl).digest('hex') : inputUrl;
  const key = `${kind} ${name}${userData ? ` ${JSON.stringify(userData)}` : ''}`;
  return { kind, key, url: kind === 'list' ? downloadAddressOf(inputUrl) : inputUrl, inputUrl, userData };
}
