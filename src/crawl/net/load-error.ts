import { messageOf } from '../run/secrets.js';

/**
 * - `refused`: the address guard forbids it.
 * - `unreachable`: no connection could be made, and one may be later.
 * - `untrusted`: the certificate is bad, or the proxy rejects its password.
 * - `interrupted`: the answer broke off, stalled or was garbled.
 */
export type LoadFault = 'refused' | 'too-large' | 'redirects' | 'unreachable' | 'untrusted' | 'interrupted';

/** A request that gave no usable response. Its message is a sentence for the user. */
export class LoadError extends Error {
  constructor(
    readonly fault: LoadFault,
    message: string,
  ) {
    super(message);
  }

  get mayPass(): boolean {
    return this.fault === 'unreachable' || this.fault === 'interrupted';
  }
}

const KNOWN_FAULTS: [code: RegExp, fault: LoadFault, message: string][] = [
  [/^(ENOTFOUND|EAI_\w+|ENODATA)$/, 'unreachable', 'The host name could not be resolved'],
  [/^(ECONNREFUSED|E(HOST|NET)UNREACH|EADDRNOTAVAIL)$/, 'unreachable', 'No connection could be made'],
  [/CERT|SELF_SIGNED|UNABLE_TO_(VERIFY|GET)|INVALID_CA/, 'untrusted', 'The TLS certificate is not valid'],
  [/^(EPROTO|ERR_(SSL|TLS)_\w+)$/, 'untrusted', 'The TLS handshake failed'],
  [/^(ECONNRESET|EPIPE|ERR_STREAM_PREMATURE_CLOSE)$/, 'interrupted', 'The connection was reset'],
  [/^HPE_/, 'interrupted', 'The answer is not valid HTTP'],
  [/^(Z_|ERR__ERROR)/, 'interrupted', 'The body could not be decompressed'],
];

export function toLoadError(error: unknown, isProxied = false): LoadError {
  if (error instanceof LoadError) return error;
  const code = String((error as NodeJS.ErrnoException | undefined)?.code ?? '');
  const route = isProxied ? ' through the proxy' : '';
  const known = KNOWN_FAULTS.find(([pattern]) => pattern.test(code));
  return known
    ? new LoadError(known[1], `${known[2]}${route} (${code}).`)
    : new LoadError('interrupted', `The request failed${route}: ${messageOf(error)}`);
}
