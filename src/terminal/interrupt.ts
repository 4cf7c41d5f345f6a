import { EXIT_CODE } from './exit-code.js';
import type { Terminal } from './terminal.js';

/** Under `npm` or `npx`, one Ctrl-C arrives twice: from the terminal, and forwarded. */
const ECHO_MILLIS = 1000;

/** Aborts on Ctrl-C or SIGTERM. A second signal ends the process at once, and the run can still be resumed. */
export function abortOnInterrupt(terminal: Terminal, stopsOnce: string): AbortSignal {
  const controller = new AbortController();
  let firstAt: number | undefined;
  const interrupt = (): void => {
    if (firstAt === undefined) {
      firstAt = Date.now();
      terminal.say(`Stopping, once ${stopsOnce}. Press Ctrl-C again to stop at once.`);
      controller.abort();
    } else if (Date.now() - firstAt > ECHO_MILLIS) {
      process.exit(EXIT_CODE.interrupted);
    }
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  return controller.signal;
}
