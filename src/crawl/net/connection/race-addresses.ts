import { connect, type Socket } from 'node:net';

export interface Address {
  address: string;
  family: number;
}

type Dial = (address: string, port: number) => Socket;

/** RFC 8305's head start for each address before the next one is tried as well. */
const HEAD_START_MILLIS = 250;

const dialTcp: Dial = (host, port) => connect({ host, port, noDelay: true });

/**
 * Connects to whichever of a host's addresses answers first (RFC 8305). Node's own `autoSelectFamily` abandons an
 * attempt when it starts the next, so a distant IPv4 server beside a dead IPv6 record could never be reached.
 */
export function raceAddresses(
  addresses: Address[],
  port: number,
  signal: AbortSignal,
  dial = dialTcp,
): Promise<Socket> {
  const untried = alternateFamilies(addresses);
  const connecting = new Set<Socket>();
  let firstError: Error | undefined;
  let headStart: NodeJS.Timeout | undefined;

  return new Promise((resolve, reject) => {
    const stopOthers = (): void => {
      clearTimeout(headStart);
      signal.removeEventListener('abort', abort);
      for (const socket of connecting) socket.destroy();
    };
    const abort = (): void => {
      stopOthers();
      reject(firstError && !signal.aborted ? firstError : signal.reason);
    };
    const tryNext = (): void => {
      clearTimeout(headStart);
      const next = untried.shift();
      if (!next && connecting.size === 0) abort();
      if (!next) return;
      const socket = dial(next.address, port);
      connecting.add(socket);
      socket.once('connect', () => {
        connecting.delete(socket);
        stopOthers();
        resolve(socket);
      });
      socket.on('error', (error) => {
        firstError ??= error;
        if (connecting.delete(socket)) tryNext();
      });
      if (untried.length > 0) headStart = setTimeout(tryNext, HEAD_START_MILLIS);
    };
    signal.throwIfAborted();
    signal.addEventListener('abort', abort);
    tryNext();
  });
}

function alternateFamilies(addresses: Address[]): Address[] {
  const preferred = addresses.filter(({ family }) => family === addresses[0]?.family);
  const others = addresses.filter(({ family }) => family !== addresses[0]?.family);
  return addresses.flatMap((_, n) => [preferred[n] ?? [], others[n] ?? []].flat());
}
