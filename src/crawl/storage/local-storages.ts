import { mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError, quote } from '../../config/input-error.js';
import type { CrawlStorages } from '../run/crawl-host.js';
import { hasLedger, LEDGER_PREFIX } from '../writer/ledger.js';
import { storageFailure } from '../writer/storage-errors.js';
import { tryLock } from './folder-lock.js';
import { LocalDataset } from './local-dataset.js';
import { LocalStore } from './local-store.js';
import { namesIn, WholeFiles } from './whole-files.js';

export interface LocalStorages extends CrawlStorages {
  /** Lets another run use the folder. */
  close(): Promise<void>;
}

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
  let unlock: (() => void) | null = null;
  try {
    mkdirSync(folders.runStore, { recursive: true });
    unlock = tryLock(`${folders.drafts}.lock`);
    if (!unlock) {
      throw new InputError(
        `Another run is using ${folders.root}. Wait for it, choose another folder, or give each run its own SHELFVOTE_RUN_NAME.`,
      );
    }
    if (!resume || !(await hasLedger(readLocalStorages(directory, runName).runStore))) purge(folders);
    rmSync(folders.drafts, { recursive: true, force: true });
    for (const folder of [folders.accepted, folders.skipped]) {
      mkdirSync(folder, { recursive: true });
      new LocalDataset(folder, new WholeFiles(folders.drafts)).dropBrokenTail();
    }
  } catch (error) {
    unlock?.();
    throw error instanceof InputError ? error : storageFailure(error);
  }
  return {
    ...readLocalStorages(directory, runName),
    close: async () => {
      rmSync(folders.drafts, { recursive: true, force: true });
      unlock();
    },
  };
}

/** Opens a storage folder as it is, without emptying or locking it. */
export function readLocalStorages(directory: string, runName?: string): CrawlStorages {
  const { root, runStore, accepted, skipped, comparison, drafts } = foldersOf(directory, runName);
  const files = new WholeFiles(drafts);
  const store = new LocalStore(runStore, files);
  return {
    runStore: store,
    storeFile: (key, path, contentType) => store.setFile(key, path, contentType),
    // A resumed run may have found more, so it compares afresh.
    openComparison: async () => {
      rmSync(comparison, { recursive: true, force: true });
      return new LocalDataset(comparison, files);
    },
    accepted: new LocalDataset(accepted, files),
    skipped: new LocalDataset(skipped, files),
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
  // The first release allowed `comparison` as the quarantine's name, so that folder goes only if a comparison made it.
  if (namesIn(runStore).includes('COMPARISON.csv')) rmSync(comparison, { recursive: true, force: true });
  // The ledger's first record goes first, so that a kill halfway leaves no run to resume.
  const names = namesIn(runStore)
    .filter((name) => !INPUT_FILE.test(name))
    .sort();
  const inOrder = [...names.filter((name) => name.startsWith(LEDGER_PREFIX)), ...names];
  for (const path of [...inOrder.map((name) => join(runStore, name)), accepted, skipped]) {
    rmSync(path, { recursive: true, force: true });
  }
}
