import type { Input } from '../../config/input.js';
import { shardOf } from '../../config/shard.js';

/** The input of one of the runs that `parallelRuns` starts. */
export function shardInput(input: Input, index: number, parentRunId: string): Input {
  const count = input.parallelRuns;
  // The platform's URL editor takes objects only.
  const startUrls = input.startUrls.map((start) => (typeof start === 'string' ? { url: start } : start));
  const shardsOf = startUrls.map((start) => ('url' in start ? shardOf(new URL(start.url), count) : null));
  // What a remote list holds is not known here, so any shard may have work in it.
  const working = Array.from({ length: count }, (_, shard) => shard).filter(
    (shard) => shardsOf.includes(shard) || shardsOf.includes(null),
  );
  const shareOf = (limit: number | undefined): number | undefined => {
    const place = working.indexOf(index);
    if (limit === undefined || place === -1) return limit;
    return Math.floor(limit / working.length) + (place < limit % working.length ? 1 : 0);
  };
  const own = startUrls.filter((_, place) => (shardsOf[place] ?? index) === index);
  return {
    ...input,
    // An input needs a start URL. A shard that has none gets another's, and passes over it.
    startUrls: own.length > 0 ? own : startUrls.slice(0, 1),
    maxProducts: shareOf(input.maxProducts),
    maxPages: shareOf(input.maxPages),
    shard: { index, count },
    parallelRuns: 1,
    parentRunId,
  };
}
