import { createHash } from 'node:crypto';
import type { Input } from '../../config/input.js';
import { downloadAddressOf } from '../../config/list-address.js';
import { pageKeyOf } from '../../identity/same-page.js';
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

/**
 * The jobs for a list's pages. Entries that name the same page are linked by `listedAs`, since only one of them gives a
 * record.
 */
export function* pageJobsOf(starts: readonly Start[]): Generator<Job> {
  const firstByKey = new Map<string, Start>();
  const groups = new Map<Start, Start[]>();
  for (const start of starts) {
    const key = pageKeyOf(new URL(start.inputUrl));
    const first = firstByKey.get(key);
    if (first) {
      const group = groups.get(first) ?? [first];
      group.push(start);
      groups.set(first, group).set(start, group);
    } else firstByKey.set(key, start);
  }
  firstByKey.clear();
  for (const start of starts) {
    const listedAs = groups.get(start);
    yield listedAs ? { ...startJob('start', start), listedAs } : startJob('start', start);
  }
}

/** The entries besides a job's own that name its page. */
export function otherEntriesOf({ listedAs = [], key }: Job): Start[] {
  const byKey = new Map(listedAs.map((start) => [startJob('start', start).key, start]));
  byKey.delete(key);
  return [...byKey.values()];
}
