import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { cleanUpAfterFile } from './clean-up.js';

/** The project's root. It is built before any test runs. */
export const PROJECT = resolve(import.meta.dirname, '../..');

/** An empty folder that is removed when the test file ends. */
export function emptyFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'shelfvote-test-'));
  cleanUpAfterFile(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
