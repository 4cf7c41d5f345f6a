import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, vi } from 'vitest';
import { isBuilt } from '../../scripts/is-built.mjs';

export interface Started {
  child: ChildProcess;
  ended: Promise<{ code: number | null; stdout: string; stderr: string }>;
}

export interface StartOptions {
  cwd?: string;
  env?: Record<string, string>;
  stdin?: string | Uint8Array;
}

const scratch = mkdtempSync(join(tmpdir(), 'shelfvote-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** An empty folder that is removed when the test file ends. */
export const emptyFolder = () => mkdtempSync(join(scratch, 'folder-'));

/** A built copy of the project. Each of many processes starts faster from it than through a TypeScript loader. */
export function builtProject() {
  const folder = join(scratch, 'shelfvote');
  if (existsSync(folder)) return folder;
  for (const path of ['package.json', 'package-lock.json', 'src', 'scripts', 'fixtures/demo-shop']) {
    cpSync(path, join(folder, path), { recursive: true });
  }
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  const dist = join(folder, 'dist');
  if (isBuilt()) cpSync('dist', dist, { recursive: true });
  else execFileSync('node_modules/.bin/tsc', ['--noCheck', '--declaration', 'false', '--outDir', dist]);
  return folder;
}

export function start(command: string, args: string[], { cwd, env, stdin }: StartOptions = {}): Started {
  // A developer's own Apify token or storage folder must not reach a test.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(?:APIFY|ACTOR|CRAWLEE)_/.test(name));
  const child = spawn(command, args, { cwd: cwd ?? emptyFolder(), env: { ...Object.fromEntries(inherited), ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.on('error', () => {}).end(stdin);
  return { child, ended: new Promise((done) => child.once('close', (code) => done({ code, ...output }))) };
}

/** `entry` is a module of src, such as `main`. */
export function startNode(entry: string, args: string[], options?: StartOptions): Started {
  return start(process.execPath, [join(builtProject(), 'dist', `${entry}.js`), ...args], options);
}

export const shelfvote = (args: string[], options?: StartOptions) => startNode('cli/bin', args, options).ended;

export const until = (condition: () => unknown) => vi.waitUntil(condition, { timeout: 60_000, interval: 10 });

export const jsonLines = (text: string) => text.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));

export function storedRows(storage: string, dataset: string) {
  const folder = join(storage, 'datasets', dataset);
  const files = existsSync(folder) ? readdirSync(folder).filter((file) => /^\d+\.json$/.test(file)) : [];
  return files.sort().map((file) => JSON.parse(readFileSync(join(folder, file), 'utf8')));
}
