import { spawn } from 'node:child_process';
import { once } from 'node:events';

const LIBRARY = new URL('../../src/crawl/index.ts', import.meta.url).href;
const PROGRAM = `
  const { crawlProducts } = await import(${JSON.stringify(LIBRARY)});
  await crawlProducts(...JSON.parse(process.argv[1]));`;

/** Runs `crawlProducts` in a process of its own, which must end by itself. `ended` rejects unless it succeeds or is killed. */
export function startCrawlProcess(input: object, options: object, env: Record<string, string> = {}) {
  const args = ['--import', 'tsx', '--input-type=module', '--eval', PROGRAM, JSON.stringify([input, options])];
  const child = spawn(process.execPath, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'ignore', 'pipe'] });
  const errors = child.stderr.toArray();
  const ended = once(child, 'exit').then(async ([code, signal]) => {
    if (code) throw new Error(`The crawl failed: ${(await errors).join('')}`);
    return signal ? 'killed' : 'finished';
  });
  return { kill: () => child.kill('SIGKILL'), ended };
}
