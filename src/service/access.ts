import { createHash, timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import ipaddr from 'ipaddr.js';
import { ServiceError } from './service-error.js';

/** Who may call: programs on this machine, whoever has the token, or whoever the platform in front lets through. */
export type Access = { kind: 'local' } | { kind: 'token'; token: string } | { kind: 'platform' };

const BEARER = /^Bearer +(\S+) *$/i;

export function isLoopbackHostname(hostname: string): boolean {
  const address = hostname.replace(/^\[|\]$/g, '');
  return ipaddr.isValid(address) ? ipaddr.process(address).range() === 'loopback' : /^localhost\.?$/i.test(address);
}

export function checkAccess(access: Access): MiddlewareHandler {
  return ({ req }, next) => {
    if (access.kind === 'local') refuseWebPages((name) => req.header(name));
    // `/health` needs no token, since a load balancer's check carries none and the answer reveals nothing.
    if (access.kind === 'token' && req.path !== '/health') requireToken(req.header('authorization'), access.token);
    return next();
  };
}

function requireToken(authorization: string | undefined, token: string): void {
  // Hashes are compared, since a comparison in constant time needs inputs of equal length.
  const hashOf = (text: string): Buffer => createHash('sha256').update(text).digest();
  const given = BEARER.exec(authorization ?? '')?.[1];
  if (given !== undefined && timingSafeEqual(hashOf(given), hashOf(token))) return;
  throw new ServiceError('unauthorized', 'Send the value of SHELFVOTE_TOKEN as "Authorization: Bearer <token>".', {
    'www-authenticate': 'Bearer',
  });
}

/**
 * Refuses calls from web pages, since any page in the user's browser can send requests to loopback. A page that points
 * its own domain here shows in `Host`, a script shows in `Origin`, and an image or a link shows only in
 * `Sec-Fetch-Site`.
 */
function refuseWebPages(header: (name: string) => string | undefined): void {
  const own = URL.parse(`http://${header('host')}`);
  const origin = header('origin') ?? own?.origin;
  const site = header('sec-fetch-site') ?? 'none';
  if (own && isLoopbackHostname(own.hostname) && origin === own.origin && (site === 'none' || site === 'same-origin'))
    return;
  throw new ServiceError(
    'foreign-origin',
    'Without SHELFVOTE_TOKEN, this server answers only programs that call it as localhost, and no web page.',
  );
}
