import type { IncomingHttpHeaders } from 'node:http';

/** The wait that a response asks for, or `null`. A date is read against the server's clock, which may be off. */
export function retryAfterMillis(headers: IncomingHttpHeaders, now = Date.now()): number | null {
  const value = headers['retry-after']?.trim() ?? '';
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000;
  const until = /[a-z]{3}/i.test(value) ? Date.parse(value) : Number.NaN;
  if (Number.isNaN(until)) return null;
  const serverNow = Date.parse(headers.date ?? '');
  return Math.max(0, until - (Number.isNaN(serverNow) ? now : serverNow));
}

export function isThrottled(status: number): boolean {
  return status === 429 || status === 503;
}
