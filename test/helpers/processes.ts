import { type ChildProcess, spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { emptyFolder, PROJECT } from './folders.js';

export interface Started {
  child: ChildProcess;
  ended: Promise<{ code: number | null; stdout: string; stderr: string }>;
}

export interface StartOptions {
  cwd?: string;
  env?: Record<string, string>;
  stdin?: string | Uint8Array;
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

/** A test's process ends before optimised code could pay for its compiling, which is a quarter of its CPU time. */
export const SHORT_LIVED = '--no-opt';

/** `entry` is a file of the bundle, such as `main`. */
export function startNode(entry: string, args: string[], options?: StartOptions): Started {
  return start(process.execPath, [SHORT_LIVED, join(PROJECT, 'dist', `${entry}.js`), ...args], options);
}

export const shelfvote = (args: string[], options?: StartOptions) => startNode('cli/bin', args, options).ended;

export const until = (condition: () => unknown) => vi.waitUntil(condition, { timeout: 60_000, interval: 10 });

export const jsonLines = (text: string) => text.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));

export function storedRows(storage: string, dataset: string) {
  const folder = join(storage, 'datasets', dataset);
  const files = existsSync(folder) ? readdirSync(folder).filter((file) => /^\d+\.json$/.test(file)) : [];
  return files.sort().map((file) => JSON.parse(readFileSync(join(folder, file), 'utf8')));
}
