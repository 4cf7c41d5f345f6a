import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { PROJECT } from '../helpers/folders.js';

const PROGRAM = `
  const { crawlProducts } = await import(process.argv[1]);
  await crawlProducts(...JSON.parse(process.argv[2]));`;

/** Runs `crawlProducts` in a process of its own, which must end by itself. `ended` rejects unless it succeeds or is killed. */
export function startCrawlProcess(input: object, options: object, env: Record<string, string> = {}) {
  const library = `${PROJECT}/dist/crawl/index.js`;
  const args = ['--input-type=module', '--eval', PROGRAM, library, JSON.stringify([input, options])];
  const child = spawn(process.execPath, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'ignore', 'pipe'] });
  const errors = child.stderr.toArray();
  const ended = once(child, 'exit').then(async ([code, signal]) => {
    if (code) throw new Error(`The crawl failed: ${(await errors).join('')}`);
    return signal ? 'killed' : 'finished';
  });
  return { kill: () => child.kill('SIGKILL'), ended };
}
