import { setFlagsFromString } from 'node:v8';

/** How much bytecode a function runs before V8 considers optimising it. */
const BUDGET = { usual: 67_584, patient: 800_000 };
/** Later versions of V8 have a cheaper compiler for code that is only warm, and no such flag. */
const HAS_BUDGET_FLAG = process.versions.v8.startsWith('11.3.');
const IS_SET_BY_USER = process.execArgv.some((flag) => /^--interrupt[-_]budget=/.test(flag));

let holders = 0;

/**
 * Node 20 optimises so eagerly that compiling is a third of a short crawl's CPU time. That is free while a core is
 * idle, but not when each has a thread. This makes V8 optimise only hot code, until the returned function is called.
 * The flag holds for the whole process, and changes nothing but when code is compiled.
 */
export function makeCompilerPatient(): () => void {
  if (!HAS_BUDGET_FLAG || IS_SET_BY_USER) return () => {};
  if (holders++ === 0) setFlagsFromString(`--interrupt-budget=${BUDGET.patient}`);
  return () => {
    if (--holders === 0) setFlagsFromString(`--interrupt-budget=${BUDGET.usual}`);
  };
}
