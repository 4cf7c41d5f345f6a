import type { Settings } from '../config/input.js';
import { InputError } from '../config/input-error.js';
import { messageOf } from '../model/error-message.js';
import { countOf } from '../output/counts.js';
import type { Summary } from '../output/summary.js';
import { printable } from './terminal-text.js';

export const EXIT_CODE = { finished: 0, failed: 1, badInput: 2, interrupted: 130 } as const;

/** Why a run that came to its end counts as failed, if it does. */
export function failureOf(summary: Summary, settings: Settings): string | undefined {
  const { outcomes, unfinishedShards, alerts, inputProblems } = summary;
  if (unfinishedShards.length > 0) {
    return `Could not finish ${unfinishedShards.map(({ index }) => `shard ${index}`).join(', ')}.`;
  }
  // The remaining checks are made once for all shards, by the run that started them.
  if (settings.parentRunId) return undefined;
  // A page that is gone counts as loaded, since a monitor is there to find that out.
  const answered = outcomes.accepted + outcomes.quarantined + outcomes.duplicate + outcomes.notAProduct + outcomes.gone;
  const isEmptyShard =
    settings.shard && outcomes.failed + outcomes.blocked + outcomes.disallowed + inputProblems.length === 0;
  if (answered === 0 && !isEmptyShard) return 'No page could be loaded.';
  if (settings.failOnAlert && alerts.length > 0)
    return `Failed on ${countOf(alerts.length, 'alert')}, as failOnAlert asks.`;
  return undefined;
}

/** Says what went wrong on standard error, and gives the exit code for it. */
export function reportError(error: unknown): number {
  const isBug = error instanceof TypeError || error instanceof RangeError || error instanceof ReferenceError;
  const text = (isBug && error.stack) || messageOf(error);
  process.stderr.write(`${`Error: ${text}`.split('\n').map(printable).join('\n')}\n`);
  return error instanceof InputError ? EXIT_CODE.badInput : EXIT_CODE.failed;
}

/** Ends the process once a pipe has taken all the output, whatever sockets a library still holds open. */
export async function exitWith(code: number): Promise<never> {
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
  process.exit(code);
}
