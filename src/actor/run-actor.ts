import { parseInput } from '../config/input.js';
import { Terminal } from '../terminal/terminal.js';
import { runLocally } from './local-run.js';
import { localStorageDirectory, readStoredInput } from './stored-input.js';

/** Runs the actor on its stored INPUT, wherever it was started, and gives the exit code. */
export async function runActor(): Promise<number> {
  if (process.env.APIFY_IS_AT_HOME) return (await import('./platform-run.js')).runOnPlatform();
  const input = parseInput(await readStoredInput());
  const resume = /^(?:0|false)$/i.test(process.env.CRAWLEE_PURGE_ON_START ?? '');
  const resumeCommand = process.env.APIFY_LOCAL_STORAGE_DIR
    ? 'apify run --resurrect'
    : 'CRAWLEE_PURGE_ON_START=0 npm start';
  return runLocally(input, { directory: localStorageDirectory(), resume, resumeCommand }, new Terminal());
}
