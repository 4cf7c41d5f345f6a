import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../run/secrets.js';

const MOST_TRIES = 9;
const FIRST_WAIT_MILLIS = 250;
const PASSING_CODE = /^(ECONN\w+|ETIMEDOUT|EPIPE|EAI_AGAIN|ENOTFOUND|E(HOST|NET)UNREACH|ERR_(NETWORK|BAD_RESPONSE))$/;

const ADVICE: [code: RegExp, advice: string][] = [
  [/^(ENOSPC|EDQUOT|EFBIG)$/, 'the disk is full. Free some space, then resume the run'],
  [/^(EACCES|EPERM|EROFS|ENOTDIR|EEXIST|EISDIR|ENOENT)$/, 'the storage folder cannot be written. Choose another'],
];

class StorageFailure extends Error {}

function detailsOf(error: unknown): { statusCode?: number; code?: string } {
  return error ?? {};
}

/** The storage works, but will not take one of the rows. */
export function isRefusal(error: unknown): boolean {
  const { statusCode } = detailsOf(error);
  return statusCode === 400 || statusCode === 413;
}

function mayPass(error: unknown): boolean {
  const { statusCode, code = '' } = detailsOf(error);
  return statusCode ? statusCode === 408 || statusCode === 429 || statusCode >= 500 : PASSING_CODE.test(code);
}

/** Repeats a storage call, for about a minute, while it fails in a way that may pass. */
export async function withRetries<Result>(call: (isRetry: boolean) => Promise<Result>): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await call(tries > 1);
    } catch (error) {
      if (tries === MOST_TRIES || !mayPass(error)) throw storageFailure(error);
      await sleep(FIRST_WAIT_MILLIS * 2 ** (tries - 1));
    }
  }
}

/** Says what an error of the disk or the API means for the run. Any other error is left as it is. */
export function storageFailure(error: unknown): unknown {
  const { statusCode, code } = detailsOf(error);
  if (!statusCode && !code) return error;
  const advice = ADVICE.find(([pattern]) => pattern.test(code ?? ''))?.[1] ?? 'the storage keeps failing';
  const status = statusCode ? `HTTP ${statusCode}, ` : '';
  return new StorageFailure(`The results cannot be stored: ${advice} (${status}${messageOf(error)}).`);
}
