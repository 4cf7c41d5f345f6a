import { mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError, quote } from '../../config/input-error.js';
import { START_AFRESH } from '../../output/stored-format.js';
import type { CrawlStorages } from '../run/crawl-host.js';
import { hasLedger, LEDGER_PREFIX } from '../writer/ledger.js';
import { storageFailure } from '../writer/storage-errors.js';
import { expireRows } from './expire-rows.js';
import { FolderLock } from './folder-lock.js';
import { LocalDataset } from './local-dataset.js';
import { LocalStore } from './local-store.js';
import { namesIn, WholeFiles } from './whole-files.js';

export interface LocalStorages extends CrawlStorages {
  /** Lets another run use the folder. */
  close(): Promise<void>;
}

/** The key-value store that says since when each log's rows expire. */
const LOG_STARTS = 'shelfvote-logs';
const INPUT_FILE = /^(INPUT|__CLI_INPUT)/;

/**
 * Opens a storage folder in Crawlee's layout for one run. Crawlee's own local storage is not used: after a kill it
 * leaves empty files and locks behind, and it keeps what was written in memory.
 *
 * Runs that share a folder at the same time, such as shards, each need a `runName`. It is appended to the names of the
 * run's own storages, while the named ones stay shared.
 */
export async function openLocalStorages(
  directory: string,
  { resume, runName }: { resume: boolean; runName?: string },
): Promise<LocalStorages> {
  const folders = foldersOf(directory, runName);
  const lock = await lockFolder(folders);
  const files = new WholeFiles(folders.drafts, () => {
    if (!lock.isHeld) throw new Error(`Another run took over ${folders.root} while this one stood still.`);
  });
  try {
    if (!resume || !(await hasLedger(new LocalStore(folders.runStore, files)))) purge(folders);
    rmSync(folders.drafts, { recursive: true, force: true });
    for (const folder of [folders.accepted, folders.skipped]) {
      mkdirSync(folder, { recursive: true });
      new LocalDataset(folder, files, START_AFRESH).checkForResume();
    }
  } catch (error) {
    lock.release();
    throw storageFailure(error);
  }
  return {
    ...storagesIn(folders, files),
    expireRows: (name, days) =>
      expireRows(
        { name, dataset: new LocalDataset(join(folders.root, 'datasets', name), files) },
        { name: LOG_STARTS, store: new LocalStore(join(folders.root, 'key_value_stores', LOG_STARTS), files) },
        days,
      ),
    close: async () => {
      if (lock.isHeld) rmSync(folders.drafts, { recursive: true, force: true });
      lock.release();
    },
  };
}

async function lockFolder({ root, runStore, drafts }: Folders): Promise<FolderLock> {
  try {
    mkdirSync(runStore, { recursive: true });
    const lock = await FolderLock.take(`${drafts}.lock`);
    if (lock) return lock;
  } catch (error) {
    throw storageFailure(error);
  }
  throw new InputError(
    `Another run is using ${root}. Wait for it, choose another folder, or give each run its own SHELFVOTE_RUN_NAME.`,
  );
}

/** Opens a storage folder as it is, without emptying or locking it. */
export function readLocalStorages(directory: string, runName?: string): CrawlStorages {
  const folders = foldersOf(directory, runName);
  return storagesIn(folders, new WholeFiles(folders.drafts));
}

function storagesIn({ root, runStore, accepted, skipped, comparison }: Folders, files: WholeFiles): CrawlStorages {
  const store = new LocalStore(runStore, files);
  return {
    runStore: store,
    storeFile: (key, path, contentType) => store.setFile(key, path, contentType),
    // A resumed run may have found more, so it compares afresh.
    openComparison: async () => {
      rmSync(comparison, { recursive: true, force: true });
      return new LocalDataset(comparison, files);
    },
    accepted: new LocalDataset(accepted, files, START_AFRESH),
    skipped: new LocalDataset(skipped, files, START_AFRESH),
    openStore: async (name) => new LocalStore(join(root, 'key_value_stores', name), files),
    openDataset: async (name) => new LocalDataset(join(root, 'datasets', name), files),
  };
}

type Folders = Record<'root' | 'runStore' | 'accepted' | 'skipped' | 'comparison' | 'drafts', string>;

export function foldersOf(directory: string, runName = process.env.SHELFVOTE_RUN_NAME): Folders {
  if (runName && !/^[a-z\d][\w-]{0,40}$/i.test(runName)) {
    throw new InputError(`The run name ${quote(runName)} must be letters, digits and hyphens, such as "shard-0".`);
  }
  const root = resolve(directory);
  const suffix = runName ? `-${runName}` : '';
  return {
    root,
    runStore: join(root, 'key_value_stores', `default${suffix}`),
    accepted: join(root, 'datasets', `default${suffix}`),
    skipped: join(root, 'datasets', `skipped${suffix}`),
    comparison: join(root, 'datasets', `comparison${suffix}`),
    drafts: join(root, `.run${suffix}`),
  };
}

function purge({ runStore, accepted, skipped, comparison }: Folders): void {
  // The first release allowed `comparison` as the quarantine's name, so that folder is deleted only if a comparison
  // made it.
  if (namesIn(runStore).includes('COMPARISON.csv')) rmSync(comparison, { recursive: true, force: true });
  // The ledger's first record is deleted first, so that a kill halfway through leaves no run to resume.
  const names = namesIn(runStore)
    .filter((name) => !INPUT_FILE.test(name))
    .sort();
  const inOrder = [...names.filter((name) => name.startsWith(LEDGER_PREFIX)), ...names];
  for (const path of [...inOrder.map((name) => join(runStore, name)), accepted, skipped]) {
    rmSync(path, { recursive: true, force: true });
  }
}
