import type { Input } from '../../config/input.js';
import { shardOf } from '../../identity/shop.js';

/** The inputs of the runs that `parallelRuns` starts, in the order of their shards. */
export function shardInputs(input: Input, parentRunId: string): Input[] {
  const count = input.parallelRuns;
  // The platform's URL editor takes objects only.
  const startUrls = input.startUrls.map((start) => (typeof start === 'string' ? { url: start } : start));
  // What a remote list holds is not known here, so it goes to every shard.
  const owners = startUrls.map((start) => ('url' in start ? shardOf(new URL(start.url), count) : null));
  const shares = Array.from({ length: count }, (_, index) =>
    startUrls.filter((_, place) => (owners[place] ?? index) === index),
  );
  const working = shares.filter((share) => share.length > 0 || input.ownProductsUrl);
  // Only the run that starts the shards compares and posts, and a shard's input is stored in the clear.
  const { notifications: _, ownProducts: __, ...shared } = input;

  return shares.map((share, index) => {
    const place = working.indexOf(share);
    const partOf = (limit: number | undefined): number | undefined => {
      if (limit === undefined || place === -1) return limit;
      return Math.floor(limit / working.length) + (place < limit % working.length ? 1 : 0);
    };
    return {
      ...shared,
      // An input needs a start URL, so a shard that has none gets another shard's, which it then skips.
      startUrls: share.length > 0 ? share : startUrls.slice(0, 1),
      maxProducts: partOf(input.maxProducts),
      maxPages: partOf(input.maxPages),
      shard: { index, count },
      parallelRuns: 1,
      parentRunId,
    };
  });
}

/** Whether a shard's input may hold any shop of that shard. */
export function hasShops({ startUrls, shard, ownProductsUrl }: Input): boolean {
  if (ownProductsUrl) return true;
  return startUrls.some(
    (start) =>
      !shard ||
      typeof start === 'string' ||
      !('url' in start) ||
      shardOf(new URL(start.url), shard.count) === shard.index,
  );
}
