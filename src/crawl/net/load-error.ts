import { messageOf } from '../../model/error-message.js';
import { MEGABYTE } from '../../model/limits.js';

/**
 * - `refused`: the address guard forbids it.
 * - `unreachable`: no connection could be made, and one may be later.
 * - `untrusted`: the certificate is bad, or the proxy rejects its password.
 * - `interrupted`: the answer broke off, stalled or was garbled.
 */
export type LoadFault = 'refused' | 'too-large' | 'redirects' | 'unreachable' | 'untrusted' | 'interrupted';

/** The causes that the service tells its callers apart from other failures. */
export type Obstacle = 'private-address' | 'timeout';

/** A request that gave no usable response. Its message is a sentence for the user. */
export class LoadError extends Error {
  constructor(
    readonly fault: LoadFault,
    message: string,
    readonly obstacle?: Obstacle,
  ) {
    super(message);
  }

  /** Whether another try may succeed. */
  get isTemporary(): boolean {
    return this.fault === 'unreachable' || this.fault === 'interrupted';
  }
}

export const PROXY_LOGIN_STATUS = 407;
const RESET = /^(ECONNRESET|EPIPE|ERR_STREAM_PREMATURE_CLOSE|UND_ERR_(SOCKET|INFO)|ERR_HTTP2_STREAM_\w+)$/;
const MISSING_INTERMEDIATE =
  " The server does not send its intermediate certificate, or its issuer is unknown here. Ask the shop to send its full chain, or save the issuer's certificate as a PEM file and name that in NODE_EXTRA_CA_CERTS.";

const KNOWN_FAULTS: [code: RegExp, fault: LoadFault, message: string, remedy?: string][] = [
  [/^(ENOTFOUND|EAI_\w+|ENODATA)$/, 'unreachable', 'The host name could not be resolved'],
  [
    /^(ECONNREFUSED|E(HOST|NET)UNREACH|EADDRNOTAVAIL|EAFNOSUPPORT|ETIMEDOUT)$/,
    'unreachable',
    'No connection could be made',
  ],
  [
    /^UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)/,
    'untrusted',
    'The TLS certificate could not be verified',
    MISSING_INTERMEDIATE,
  ],
  [/CERT|SELF_SIGNED|INVALID_CA/, 'untrusted', 'The TLS certificate is not valid'],
  [/^(EPROTO|ERR_(SSL|TLS)_\w+)$/, 'untrusted', 'The TLS handshake failed'],
  [/^HPE_/, 'interrupted', 'The answer is not valid HTTP'],
];

export function toLoadError(error: unknown, isProxied = false): LoadError {
  if (error instanceof LoadError) return error;
  const code = codeOf(error);
  const route = isProxied ? ' through the proxy' : '';
  if (isReset(error)) return new LoadError('interrupted', `The connection was reset${route} (ECONNRESET).`);
  if (code === 'UND_ERR_RES_CONTENT_LENGTH_MISMATCH' || /Invalid EOF state/.test(messageOf(error))) return cutShort();
  const known = KNOWN_FAULTS.find(([pattern]) => pattern.test(code));
  if (known) return new LoadError(known[1], `${known[2]}${route} (${code}).${known[3] ?? ''}`);
  // An AggregateError has no message of its own.
  if (error instanceof AggregateError && error.errors.length > 0) return toLoadError(error.errors[0], isProxied);
  return new LoadError(
    'interrupted',
    `The request failed${route}: ${messageOf(error).trim() || code || 'unknown error'}`,
  );
}

export function codeOf(error: unknown): string {
  return String((error as NodeJS.ErrnoException | undefined)?.code ?? '');
}

export function isReset(error: unknown): boolean {
  return RESET.test(codeOf(error));
}

export function tooLarge(limitBytes: number): LoadError {
  return new LoadError('too-large', `It is too large: past the limit of ${limitBytes / MEGABYTE} MB, decompressed.`);
}

export function cutShort(): LoadError {
  return new LoadError('interrupted', 'The body stops before its end.');
}

export function proxyRefusal(status: number): LoadError {
  return new LoadError(
    status === PROXY_LOGIN_STATUS ? 'untrusted' : 'unreachable',
    `The proxy refused with HTTP ${status}.`,
  );
}
