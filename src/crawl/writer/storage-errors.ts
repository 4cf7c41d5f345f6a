import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../model/error-message.js';

const MOST_TRIES = 9;
const FIRST_WAIT_MILLIS = 250;
const TEMPORARY_CODE = /^(ECONN\w+|ETIMEDOUT|EPIPE|EAI_AGAIN|ENOTFOUND|E(HOST|NET)UNREACH|ERR_(NETWORK|BAD_RESPONSE))$/;
const DISK_FULL_CODE = /^(ENOSPC|EDQUOT|EFBIG)$/;
const UNWRITABLE_CODE = /^(EACCES|EPERM|EROFS|ENOTDIR|EEXIST|EISDIR|ENOENT)$/;

function detailsOf(error: unknown): { statusCode?: number; code?: string; path?: string } {
  return error ?? {};
}

export function isDiskFull(error: unknown): boolean {
  return DISK_FULL_CODE.test(detailsOf(error).code ?? '');
}

/** The storage works, but will not take one of the rows. */
export function isRefusal(error: unknown): boolean {
  const { statusCode } = detailsOf(error);
  return statusCode === 400 || statusCode === 413;
}

function isTemporary(error: unknown): boolean {
  const { statusCode, code = '' } = detailsOf(error);
  return statusCode ? statusCode === 408 || statusCode === 429 || statusCode >= 500 : TEMPORARY_CODE.test(code);
}

/** Repeats a storage call, for about a minute, while it fails in a way that may be temporary. */
export async function withRetries<Result>(call: (isRetry: boolean) => Promise<Result>): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await call(tries > 1);
    } catch (error) {
      if (tries === MOST_TRIES || !isTemporary(error)) throw storageFailure(error);
      await sleep(FIRST_WAIT_MILLIS * 2 ** (tries - 1));
    }
  }
}

/** Says what an error of the disk or the API means for the run. Any other error is left as it is. */
export function storageFailure(error: unknown): unknown {
  const { statusCode, code, path } = detailsOf(error);
  if (!statusCode && !code) return error;
  const advice = isDiskFull(error)
    ? 'the disk is full. Free some space, then resume the run'
    : UNWRITABLE_CODE.test(code ?? '')
      ? 'the storage folder cannot be written. Choose another'
      : 'the storage keeps failing';
  const status = statusCode ? `HTTP ${statusCode}, ` : '';
  const place = code && path ? ` in ${path}` : '';
  return new Error(`The results cannot be stored${place}: ${advice} (${status}${messageOf(error)}).`);
}
