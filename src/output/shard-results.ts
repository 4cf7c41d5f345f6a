import type { RecordStore } from '../model/storage.js';
import { joinFindings } from './findings.js';
import { PackedRecords, START_AFRESH } from './stored-format.js';
import type { CatalogueFindings, CrawlFacts, StopReason } from './summary.js';
import { type StoredTally, Tally } from './tally.js';

const KEY = 'SHARD_RESULTS';
const STOP_REASONS_WORST_FIRST: StopReason[] = ['failed', 'aborted', 'costLimit', 'maxPages', 'maxProducts'];

/** All that a run's summary, metrics and report are made from. */
export interface RunResults {
  facts: CrawlFacts;
  tally: Tally;
  findings: CatalogueFindings | null;
}

/** What the run that started the shards knows itself. */
export type ParentFacts = Pick<CrawlFacts, 'runId' | 'startedAt' | 'finishedAt' | 'unfinishedShards'> &
  Partial<Pick<CrawlFacts, 'stopReason'>>;

function recordsOf(store: RecordStore): PackedRecords<Omit<RunResults, 'tally'> & { tally: StoredTally }> {
  return new PackedRecords(store, 'default', 'shard-results', START_AFRESH);
}

export function writeShardResults(store: RecordStore, results: RunResults): Promise<void> {
  return recordsOf(store).write(KEY, { ...results, tally: results.tally.toJSON() });
}

/** `null` when the shard did not get as far as writing them. */
export async function readShardResults(store: RecordStore): Promise<RunResults | null> {
  const stored = await recordsOf(store).read(KEY);
  return stored && { ...stored.header, tally: Tally.fromJSON(stored.header.tally) };
}

export function mergeResults(shards: readonly RunResults[], parent: ParentFacts): RunResults {
  // Every shard reads the whole input, and so reports the same problems with it.
  const joined = <Item>(list: (facts: CrawlFacts) => Item[]): Item[] => [
    ...new Map(shards.flatMap(({ facts }) => list(facts)).map((item) => [JSON.stringify(item), item])).values(),
  ];
  const worstStop = STOP_REASONS_WORST_FIRST.find((reason) => shards.some(({ facts }) => facts.stopReason === reason));
  const findings = shards.flatMap((shard) => shard.findings ?? []);
  return {
    facts: {
      runId: parent.runId,
      startedAt: parent.startedAt,
      finishedAt: parent.finishedAt,
      stopReason: parent.stopReason ?? (parent.unfinishedShards.length > 0 ? 'failed' : (worstStop ?? 'finished')),
      discoveryIncomplete: joined((facts) => facts.discoveryIncomplete),
      blockedHosts: joined((facts) => facts.blockedHosts),
      inputProblems: joined((facts) => facts.inputProblems),
      ...(shards.some(({ facts }) => facts.depth) && { depth: joined((facts) => facts.depth ?? []) }),
      hints: joined((facts) => facts.hints),
      unfinishedShards: parent.unfinishedShards,
    },
    tally: shards.reduce((total, { tally }) => total.merge(tally), new Tally()),
    findings: findings[0] ? joinFindings(findings[0].name, findings) : null,
  };
}
