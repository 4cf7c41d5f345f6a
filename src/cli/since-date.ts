import { InputError, quote } from '../config/input-error.js';

const HOUR_MILLIS = 3_600_000;
const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)\s?(Z|[+-]\d\d:?\d\d)?)?$/i;

/**
 * A day or a time in ISO 8601, in UTC unless it names a zone, or an age such as `7d`. `01/02/2026` is ambiguous, so it
 * is refused.
 */
export function parseSince(text: string): Date {
  const [, count, unit] = /^(\d{1,5})([dh])$/.exec(text.trim()) ?? [];
  if (count) return new Date(Date.now() - Number(count) * (unit === 'd' ? 24 : 1) * HOUR_MILLIS);
  const [, day, time = '00:00', zone = 'Z'] = ISO_TIME.exec(text.trim()) ?? [];
  const since = new Date(`${day}T${time}${zone}`);
  // `Date` turns 30 February into a day of March.
  if (day && !Number.isNaN(since.getTime()) && new Date(day).toISOString().startsWith(day)) return since;
  throw new InputError(`--since: ${quote(text)} is not a date. Write one such as 2026-03-01, 2026-03-01T06:00 or 7d.`);
}
