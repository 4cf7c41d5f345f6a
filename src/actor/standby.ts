import { once } from 'node:events';
import { Actor } from 'apify';
import { parseServiceInput } from '../service/service-input.js';
import { startService } from '../service/start-service.js';
import { Terminal } from '../terminal/terminal.js';
import { apifyProxyChooser } from './apify-proxy.js';
import type { PlatformStops } from './platform-stop.js';
import type { StatusMessage } from './status-message.js';

/** Serves the routes of `shelfvote serve` until the platform ends the run. The platform checks each caller's token. */
export async function serveInStandby(stops: PlatformStops, status: StatusMessage): Promise<void> {
  const { log } = new Terminal();
  const stopped = once(stops.signal, 'abort');
  const input = parseServiceInput(await Actor.getInput(), log);
  const service = await startService(input, {
    port: Number(Actor.config.get('containerPort')),
    // The platform's proxy calls from outside the container.
    hostname: '0.0.0.0',
    access: { kind: 'platform' },
    chooseProxy: await apifyProxyChooser(input),
    log,
  });
  log('info', `Listening on ${service.origin}`);
  status.show('Serving /extract and /listing.');
  await service.serveUntil(stopped);
}
