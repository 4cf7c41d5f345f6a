import { setFlagsFromString } from 'node:v8';

/** V8's flags for how much a function runs before it is optimised, and for how much of its callees is compiled into it. */
const FLAGS = {
  'interrupt-budget': { usual: 67_584, patient: 350_000 },
  'max-inlined-bytecode-size': { usual: 460, patient: 90 },
  'max-inlined-bytecode-size-cumulative': { usual: 920, patient: 250 },
};
/** Later versions of V8 have a cheaper compiler for code that is only warm, and other flags. */
const IS_NODE_20 = process.versions.v8.startsWith('11.3.');
const IS_SET_BY_USER = process.execArgv.some((flag) =>
  Object.keys(FLAGS).some((name) => flag.replaceAll('_', '-').startsWith(`--${name}=`)),
);

let holders = 0;

/**
 * Node 20 optimises so eagerly that compiling is a third of a short crawl's CPU time. That is free while a core is
 * idle, but not when each has a thread. This makes V8 optimise only hot code, and in smaller pieces, until the returned
 * function is called. The flags hold for the whole process, and change nothing but what is compiled when.
 */
export function makeCompilerPatient(): () => void {
  if (!IS_NODE_20 || IS_SET_BY_USER) return () => {};
  if (holders++ === 0) setFlags('patient');
  return () => {
    if (--holders === 0) setFlags('usual');
  };
}

function setFlags(manner: 'usual' | 'patient'): void {
  for (const [name, values] of Object.entries(FLAGS)) setFlagsFromString(`--${name}=${values[manner]}`);
}
