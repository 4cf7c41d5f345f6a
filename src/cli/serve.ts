import { once } from 'node:events';
import { lazyApifyProxyChooser } from '../actor/lazy-apify-proxy.js';
import { InputError, quote } from '../config/input-error.js';
import type { Access } from '../service/access.js';
import { parseServiceInput } from '../service/service-input.js';
import { startService } from '../service/start-service.js';
import { EXIT_CODE } from '../terminal/exit-code.js';
import { abortOnInterrupt } from '../terminal/interrupt.js';
import { Terminal } from '../terminal/terminal.js';
import { readInputFile } from './user-files.js';

interface ServeFlags {
  port: string;
  host: string;
  input?: string;
}

const HIGHEST_PORT = 65_535;

export async function serve(flags: ServeFlags): Promise<number> {
  const terminal = new Terminal();
  const input = parseServiceInput(await readInputFile(flags.input), terminal.log);
  const place = { port: parsePortFlag(flags.port), hostname: flags.host.replace(/^\[|\]$/g, '') };
  const chooseProxy = await lazyApifyProxyChooser(input);
  const interrupted = once(abortOnInterrupt(terminal, 'the calls under way are answered'), 'abort');
  const service = await startService(input, {
    ...place,
    access: accessOf(process.env.SHELFVOTE_TOKEN),
    chooseProxy,
    log: terminal.log,
  });
  terminal.say(
    `Listening on ${service.origin}`,
    `Try: curl -G ${service.origin}/extract --data-urlencode url=PAGE_URL`,
  );
  await service.serveUntil(interrupted);
  return EXIT_CODE.finished;
}

function parsePortFlag(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new InputError([
    { key: '--port', message: `${quote(text)} is not a port. Give 1 to ${HIGHEST_PORT}, or 0 for any free one.` },
  ]);
}

/** A token that was read from a file often ends in a line break. */
function accessOf(given: string | undefined): Access {
  const token = given?.trim();
  if (!token) return { kind: 'local' };
  if (/^[!-~]+$/.test(token)) return { kind: 'token', token };
  throw new InputError('SHELFVOTE_TOKEN must be ASCII without spaces, since it is sent in a header.');
}
