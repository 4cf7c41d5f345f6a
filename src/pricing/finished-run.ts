import type { Settings } from '../config/input.js';
import type { OwnProduct } from '../config/own-products/schema.js';
import type { ReadOnThread } from '../extract/read-for-crawl.js';
import type { Change } from '../model/change.js';
import type { ComparisonRow } from '../model/comparison.js';
import type { RowStore, Storages } from '../model/storage.js';
import type { PostWebhook } from './notify/deliver.js';

export interface ResultStorages extends Storages {
  /** The run's default dataset. */
  accepted: RowStore;
  /** The run's own dataset of pages that gave no record. */
  skipped: RowStore;
  /** Puts a file, which may be too large to hold in memory, into `runStore`. */
  storeFile(key: string, path: string, contentType: string): Promise<void>;
}

export interface AnswerCallbacks {
  /** Called at the end of the run for each of its changes, after they are stored. A throw fails the run. */
  onChange?: (change: Change) => unknown;
  /** Called likewise for each of the user's own products. */
  onComparison?: (row: ComparisonRow) => unknown;
}

/** A run whose rows and changes are all stored, and what it takes to tell people about them. */
export interface FinishedRun extends AnswerCallbacks {
  settings: Settings;
  /** Empty when there is nothing to compare. */
  ownProducts: readonly OwnProduct[];
  storages: ResultStorages;
  /** Puts the rows into the run's comparison dataset, each once. */
  storeComparison(rows: readonly ComparisonRow[]): Promise<void>;
  post: PostWebhook;
  /** Reads a saved page. */
  read: ReadOnThread;
  log(level: 'warning', message: string): void;
}
