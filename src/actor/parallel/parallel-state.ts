import type { RecordStore } from '../../model/storage.js';

const KEY = 'PARALLEL_RUNS';
const FORMAT_VERSION = 1;

export const DELIVERED_DATASETS = ['accepted', 'skipped'] as const;
export type DeliveredDataset = (typeof DELIVERED_DATASETS)[number];

export interface ShardState {
  index: number;
  /** The platform was asked to start it, so a run may exist although `runId` is still `null`. */
  requested: boolean;
  runId: string | null;
  resurrections: number;
  /** This run aborted it, and so resurrects it if it is resurrected itself. */
  stoppedByParent: boolean;
  /** The cost limit that it was last given, if any. */
  costLimitUsd?: number;
  /** Rows of its datasets that were delivered. */
  copied: Record<DeliveredDataset, number>;
}

export interface ParallelState {
  formatVersion: number;
  startedAt: string;
  shards: ShardState[];
  /** Rows in this run's own datasets. */
  delivered: Record<DeliveredDataset, number>;
  /** The copy that was under way. Its rows may have been stored without being counted. */
  copying: { index: number; dataset: DeliveredDataset } | null;
}

/** What a run with `parallelRuns` must remember across a migration. */
export class StoredParallelState {
  private saving: Promise<void> = Promise.resolve();

  private constructor(
    private readonly store: RecordStore,
    readonly state: ParallelState,
  ) {}

  static async open(store: RecordStore, count: number): Promise<StoredParallelState> {
    const stored = (await store.getValue(KEY)) as ParallelState | null;
    if (stored && stored.formatVersion > FORMAT_VERSION) {
      throw new Error(`${KEY} was written by a newer shelfvote. Resurrect the run with the build that started it.`);
    }
    if (stored && stored.shards.length !== count) {
      throw new Error(
        `This run was started with parallelRuns ${stored.shards.length}. Set it back, or start a new run.`,
      );
    }
    return new StoredParallelState(store, stored ?? freshState(count));
  }

  /** Saves are made in turn, so that an older state never lands after a newer one. */
  save(): Promise<void> {
    this.saving = this.saving.then(() => this.store.setValue(KEY, this.state));
    return this.saving;
  }
}

function freshState(count: number): ParallelState {
  return {
    formatVersion: FORMAT_VERSION,
    startedAt: new Date().toISOString(),
    shards: Array.from({ length: count }, (_, index) => ({
      index,
      requested: false,
      runId: null,
      resurrections: 0,
      stoppedByParent: false,
      copied: { accepted: 0, skipped: 0 },
    })),
    delivered: { accepted: 0, skipped: 0 },
    copying: null,
  };
}
