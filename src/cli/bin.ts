#!/usr/bin/env node
import { EXIT_CODE, exitWith, reportError } from '../terminal/exit-code.js';
import { runCommand } from './commands.js';

// A reader that has seen enough, as `head` has, is no error. Any other failure to write means that data was lost.
let writeError: Error | undefined;
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') writeError ??= new Error(`Standard output cannot be written: ${error.message}`);
});
process.stderr.on('error', () => {});

const exitCode = await runCommand(process.argv.slice(2)).catch(reportError);
await new Promise(setImmediate);
await exitWith(writeError && exitCode !== EXIT_CODE.badInput ? reportError(writeError) : exitCode);
