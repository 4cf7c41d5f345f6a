import type { IncomingHttpHeaders } from 'node:http';

/** The wait that a response asks for, or `null`. A date is read against the server's clock, which may be off. */
export function retryAfterMillis(headers: IncomingHttpHeaders, now = Date.now()): number | null {
  const value = headers['retry-after']?.trim() ?? '';
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000;
  const until = parseHttpDate(value);
  return until === null ? null : Math.max(0, until - (parseHttpDate(headers.date ?? '') ?? now));
}

/** RFC 9110, 5.6.7: the asctime form, "Sun Nov  6 08:49:37 1994", names no zone and is in UTC. */
function parseHttpDate(text: string): number | null {
  if (!/[a-z]{3}/i.test(text)) return null;
  const hasZone = /(GMT|UTC?|[ECMP][SD]T|\dZ|\s[+-]\d{2}:?\d{2})\b/i.test(text);
  const millis = Date.parse(hasZone ? text : `${text} GMT`);
  return Number.isNaN(millis) ? null : millis;
}
