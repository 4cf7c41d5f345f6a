import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RecordStore } from '../../model/storage.js';
import { DamagedRecord, PackedRecords } from '../../output/stored-format.js';
import { digestOf } from '../digest.js';
import { type ProcessIdentity, stateOfProcess, thisProcess } from './process-identity.js';

const RENEW_MILLIS = 5_000;
/** A lock that is watched for this long without being renewed belongs to a run that was killed. */
const SILENCE_MILLIS = 45_000;
/** A lock whose timestamp is this old is taken over at once, since no clock is off by that much. */
const ABANDONED_MILLIS = 3_600_000;
const POLL_MILLIS = { least: 50, most: 1_000 };

interface Claim {
  process: ProcessIdentity;
  shops: string[];
  renewedAt: number;
}

/** The locks that this process holds or is trying for. */
const keysInUse = new Set<string>();

/**
 * Lets one run at a time change a shop's state. Apify's stores have no atomic create, so each run writes a record of
 * its own and then looks for others. Of two runs that do so at once, at least one sees the other and steps back.
 */
export class CommitLock {
  private readonly claims: PackedRecords<Claim>;
  private readonly key: string;
  /** When each rival's latest renewal was first seen, on this process's clock. */
  private readonly watched = new Map<string, { renewedAt: number; seenAt: number }>();
  private confirmedAt = 0;
  private renewal: Promise<unknown> = Promise.resolve();
  private isLost = false;

  /** `holder` stays the same when a run is resumed, so that it need not wait for its own old lock. */
  constructor(
    private readonly store: RecordStore,
    storeName: string,
    holder: string,
    private readonly shops: readonly string[],
  ) {
    this.claims = new PackedRecords(store, storeName, 'commit-lock');
    this.key = `lock-${digestOf(holder)}`;
  }

  /** Waits for its turn, and does the work. `onWait` is called once, if there is another run to wait for. */
  async during<Result>(work: () => Promise<Result>, onWait: () => void): Promise<Result> {
    let timer: NodeJS.Timeout | undefined;
    keysInUse.add(this.key);
    try {
      await this.acquire(onWait);
      // A renewal that fails is tried again by `confirm`, before anything depends on it.
      timer = setInterval(() => this.renew().catch(() => {}), RENEW_MILLIS);
      return await work();
    } finally {
      clearInterval(timer);
      await this.renewal;
      keysInUse.delete(this.key);
      // A lock that cannot be deleted expires.
      await this.claims.delete(this.key).catch(() => {});
    }
  }

  /** Throws if this process was suspended for so long that another run took the lock. Call it before each write. */
  async confirm(): Promise<void> {
    if (performance.now() - this.confirmedAt > 2 * RENEW_MILLIS) await this.renew();
    if (this.isLost) throw new Error("Another run took over this run's shops while it stood still. Resume the run.");
  }

  private async acquire(onWait: () => void): Promise<void> {
    for (let tries = 0; ; tries++) {
      await this.writeClaim();
      if (!(await this.hasRival())) return;
      await this.claims.delete(this.key);
      if (tries === 0) onWait();
      do await sleep(randomInt(POLL_MILLIS.least, POLL_MILLIS.most));
      while (await this.hasRival());
    }
  }

  private renew(): Promise<void> {
    const renewal = this.renewal.then(async () => {
      this.isLost ||= !(await this.claims.read(this.key));
      if (!this.isLost) await this.writeClaim();
    });
    this.renewal = renewal.catch(() => {});
    return renewal;
  }

  private async writeClaim(): Promise<void> {
    const startedAt = performance.now();
    await this.claims.write(this.key, { process: thisProcess(), shops: [...this.shops], renewedAt: Date.now() });
    this.confirmedAt = startedAt;
  }

  /** Whether another run holds a lock on one of these shops. It also deletes the locks of killed runs. */
  private async hasRival(): Promise<boolean> {
    const keys: string[] = [];
    await this.store.forEachKey((key) => void keys.push(key));
    const ownShops = new Set(this.shops);
    for (const key of keys.filter((other) => other !== this.key && other.startsWith('lock-'))) {
      const claim = await this.readClaim(key);
      if (!claim) continue;
      if (this.isAbandoned(key, claim)) await this.claims.delete(key);
      else if (claim.shops.some((shop) => ownShops.has(shop))) return true;
    }
    return false;
  }

  private async readClaim(key: string): Promise<Claim | undefined> {
    try {
      return (await this.claims.read(key))?.header;
    } catch (error) {
      if (!(error instanceof DamagedRecord)) throw error;
      await this.claims.delete(key);
    }
  }

  private isAbandoned(key: string, { process, renewedAt }: Claim): boolean {
    const state = stateOfProcess(process);
    if (state === 'this') return !keysInUse.has(key);
    if (state !== 'unknown') return state === 'ended';
    const last = this.watched.get(key);
    const seenAt = last?.renewedAt === renewedAt ? last.seenAt : performance.now();
    this.watched.set(key, { renewedAt, seenAt });
    return performance.now() - seenAt > SILENCE_MILLIS || Date.now() - renewedAt > ABANDONED_MILLIS;
  }
}
