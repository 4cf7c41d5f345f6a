import { totalmem } from 'node:os';
import { InputError, quote } from '../../config/input-error.js';
import { MEGABYTE } from '../../model/limits.js';

/** What the crawl itself, and a browser if one starts, need beside the threads. */
const RESERVED_MEGABYTES = 768;
const MEGABYTES_PER_THREAD = 512;
/** The main thread loads and stores every page, and cannot feed more threads than this. */
const MOST_THREADS = 8;
/** Apify sells a core with every 4 GB, whatever the machine under the container has. */
const APIFY_MEGABYTES_PER_CORE = 4096;

export interface Memory {
  megabytes: number;
  /** The platform limits the processor in step with the memory. */
  limitsCores: boolean;
}

export function memoryAtHand(): Memory {
  const granted = Number(process.env.ACTOR_MEMORY_MBYTES ?? process.env.APIFY_MEMORY_MBYTES);
  if (granted > 0) return { megabytes: granted, limitsCores: true };
  return { megabytes: Math.min(totalmem(), process.constrainedMemory() || Infinity) / MEGABYTE, limitsCores: false };
}

export function threadsOfEnvironment(): number | undefined {
  const given = process.env.SHELFVOTE_THREADS?.trim();
  if (!given) return undefined;
  if (/^\d{1,2}$/.test(given)) return Number(given);
  throw new InputError(`SHELFVOTE_THREADS is ${quote(given)}. Give a number of threads, or 0 for none.`);
}

/** A thread for each core, as far as the memory holds them. */
export function defaultThreadCount(cores: number, { megabytes, limitsCores }: Memory): number {
  const usableCores = limitsCores ? Math.min(cores, Math.ceil(megabytes / APIFY_MEGABYTES_PER_CORE)) : cores;
  const room = Math.floor((megabytes - RESERVED_MEGABYTES) / MEGABYTES_PER_THREAD);
  return Math.max(0, Math.min(usableCores, room, MOST_THREADS));
}
