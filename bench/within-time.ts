import { createContext, Script } from 'node:vm';

const context = createContext({ work: null });
const call = new Script('work()');

/** Runs synchronous work, and throws if it outlasts the time. Only `vm` can stop a regular expression or a loop. */
export function withinTime<Result>(milliseconds: number, work: () => Result): Result {
  context.work = work;
  return call.runInContext(context, { timeout: milliseconds });
}
