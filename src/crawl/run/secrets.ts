import type { Settings } from '../../config/input.js';
import { decodeUrlPart } from '../../identity/url-parts.js';

/** Shorter values, such as `EUR`, are markets rather than secrets, and hiding them would garble messages. */
const SHORTEST_SECRET = 8;
const URL_CREDENTIALS = /(?<=\/\/)[^\s/@]+@/g;
const LONGEST_MESSAGE = 600;

export type Redact = (text: string) => string;

/**
 * Makes an error message from a library or a server safe for a log or a row: one short line, without the input's
 * secrets.
 */
export function redactorFor({ siteConfigs, proxyConfiguration, secrets: given, notifications = [] }: Settings): Redact {
  const passwords = (proxyConfiguration?.proxyUrls ?? []).map((url) => new URL(url).password);
  const secrets = [
    ...notifications.map(({ url }) => url),
    ...passwords.flatMap((password) => [password, decodeUrlPart(password)]),
    ...[...siteConfigs, ...Object.values(given?.hosts ?? {})].flatMap(({ headers = {}, cookies = {} }) => [
      ...Object.values(headers),
      ...Object.values(cookies),
    ]),
    given?.webBotAuth?.privateKey ?? '',
    process.env.APIFY_TOKEN ?? '',
    process.env.APIFY_PROXY_PASSWORD ?? '',
  ].filter((secret) => secret.length >= SHORTEST_SECRET);
  return (text) =>
    secrets
      .reduce((shown, secret) => shown.replaceAll(secret, '***'), text)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .replace(URL_CREDENTIALS, '***@')
      .slice(0, LONGEST_MESSAGE);
}

/** The address of a URL list, whose query is often a signature or a token. */
export function withoutQuery(url: string): string {
  return url.replace(/[?#].*/s, '');
}
