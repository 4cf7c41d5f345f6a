import { MEGABYTE } from '../model/limits.js';
import { ServiceError } from './service-error.js';

/** What may be under way or waiting at one time. docs/service.md lists these. */
export const SERVICE_LIMITS = {
  calls: 256,
  /** A limit for each host, so that one slow shop cannot take every place. */
  callsPerHost: 64,
  postedBytes: 512 * MEGABYTE,
} as const;

/** What a call holds until its work has ended. */
export interface Demand {
  /** The shop's host, for a page that is to be loaded. */
  host?: string;
  postedBytes?: number;
  /** Aborts when the caller hangs up. */
  signal: AbortSignal;
}

/** Bounds the calls that are under way, in number, bytes and time. */
export class Admission {
  calls = 0;
  isClosing = false;
  private postedBytes = 0;
  private readonly callsByHost = new Map<string, number>();

  constructor(readonly deadlineSecs: number) {}

  /** A call that runs out of time is answered at once, but keeps its place until its work has really ended. */
  run<Result>(demand: Demand, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    this.refuseIfFull(demand);
    this.count(demand, 1);
    const unwanted = new AbortController();
    return new Promise((resolve, reject) => {
      const giveUp = (error: ServiceError): void => {
        reject(error);
        unwanted.abort();
      };
      demand.signal.addEventListener('abort', () => giveUp(new ServiceError('bad-request', 'The caller hung up.')));
      const timer = setTimeout(
        () => giveUp(new ServiceError('timeout', `There was no result within ${this.deadlineSecs} s.`)),
        this.deadlineSecs * 1000,
      );
      work(unwanted.signal)
        .then(resolve, reject)
        .finally(() => {
          clearTimeout(timer);
          this.count(demand, -1);
        });
    });
  }

  private refuseIfFull({ host, postedBytes = 0 }: Demand): void {
    if (this.isClosing) throw new ServiceError('shutting-down', 'The server is stopping.', { connection: 'close' });
    const busy = (what: string): ServiceError =>
      new ServiceError('busy', `${what} Try again when some have been answered.`, { 'retry-after': '1' });
    if (this.calls >= SERVICE_LIMITS.calls) throw busy(`${this.calls} calls are under way.`);
    if (this.postedBytes + postedBytes > SERVICE_LIMITS.postedBytes) throw busy('Too many posted pages are waiting.');
    if (host && (this.callsByHost.get(host) ?? 0) >= SERVICE_LIMITS.callsPerHost) {
      throw busy(`${SERVICE_LIMITS.callsPerHost} calls are waiting for their turn at ${host}.`);
    }
  }

  private count({ host, postedBytes = 0 }: Demand, change: 1 | -1): void {
    this.calls += change;
    this.postedBytes += change * postedBytes;
    if (!host) return;
    const calls = (this.callsByHost.get(host) ?? 0) + change;
    if (calls > 0) this.callsByHost.set(host, calls);
    else this.callsByHost.delete(host);
  }
}
