import { appendFileSync } from 'node:fs';
import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

// Given to `node --import`, this registers itself as a loader hook, which runs on another thread.
if (isMainThread) register(import.meta.url);

export function load(url, context, next) {
  appendFileSync('modules.txt', `${url}\n`);
  return next(url, context);
}
