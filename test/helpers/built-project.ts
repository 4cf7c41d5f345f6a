import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { isBuilt } from '../../scripts/is-built.mjs';
import { cleanUpAfterFile } from './clean-up.js';

let built: string | undefined;

/** An empty folder that is removed when the test file ends. */
export function emptyFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'shelfvote-test-'));
  cleanUpAfterFile(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A built copy of the project. Each of many processes starts faster from it than through a TypeScript loader. */
export function builtProject(): string {
  if (built) return built;
  const folder = join(emptyFolder(), 'shelfvote');
  for (const path of ['package.json', 'package-lock.json', 'src', 'scripts', 'fixtures/demo-shop']) {
    cpSync(path, join(folder, path), { recursive: true });
  }
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  const dist = join(folder, 'dist');
  if (isBuilt()) cpSync('dist', dist, { recursive: true, filter: (path) => !path.endsWith('.d.ts') });
  else execFileSync('node_modules/.bin/tsc', ['--noCheck', '--declaration', 'false', '--outDir', dist]);
  built = folder;
  cleanUpAfterFile(() => (built = undefined));
  return folder;
}
