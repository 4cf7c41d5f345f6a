import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { stateOfProcess, thisProcess } from '../../catalogue/state/process-identity.js';

const TOUCH_MILLIS = 1_000;
/** A lock from another container that is watched for this long without being touched belongs to a killed run. */
const SILENCE_MILLIS = 15_000;
/** A lock file that looks this old is taken over at once, since no clock is off by that much. */
const ABANDONED_MILLIS = 3_600_000;
const POLL_MILLIS = 200;

/** The contents of the lock files that this process holds. */
const heldHere = new Set<string>();

/**
 * A file that names the process that uses a folder. Another container cannot look that process up, so the holder also
 * touches the file every second.
 */
export class FolderLock {
  private readonly toucher = setInterval(() => this.touch(), TOUCH_MILLIS).unref();
  private touchedAt = performance.now();
  private isLost = false;

  private constructor(
    private readonly path: string,
    private readonly content: string,
  ) {
    heldHere.add(content);
  }

  /** Takes the lock, or gives `null` if a live run holds it. A killed run's lock is taken over. */
  static async take(path: string, silenceMillis = SILENCE_MILLIS): Promise<FolderLock | null> {
    const { pid, startTime, space } = thisProcess();
    const content = [pid, startTime, space, randomUUID()].join(' ');
    for (;;) {
      if (createFile(path, content)) return new FolderLock(path, content);
      const holder = contentOf(path);
      if (holder === null) continue;
      if (await isLive(path, holder, silenceMillis)) return null;
      // Another run may have taken it over during the wait.
      if (contentOf(path) === holder) rmSync(path, { force: true });
    }
  }

  /** False once another run has taken over, as it does from a container that was paused. */
  get isHeld(): boolean {
    if (performance.now() - this.touchedAt > TOUCH_MILLIS) this.touch();
    return !this.isLost;
  }

  release(): void {
    clearInterval(this.toucher);
    if (heldHere.delete(this.content) && contentOf(this.path) === this.content) rmSync(this.path, { force: true });
  }

  private touch(): void {
    try {
      this.isLost ||= contentOf(this.path) !== this.content;
      if (!this.isLost) utimesSync(this.path, new Date(), new Date());
      this.touchedAt = performance.now();
    } catch {
      // A volume that fails will fail the run's next write too, with a better message.
    }
  }
}

async function isLive(path: string, holder: string, silenceMillis: number): Promise<boolean> {
  // Version 0.1 wrote no `space`.
  const [pid, startTime = '', space = thisProcess().space] = holder.split(' ');
  const state = stateOfProcess({ pid: Number(pid), startTime, space });
  if (state === 'this') return heldHere.has(holder);
  if (state !== 'unknown') return state === 'running';

  const touchedAt = (): number | undefined => statSync(path, { throwIfNoEntry: false })?.mtimeMs;
  const first = touchedAt();
  if (first === undefined || Date.now() - first > ABANDONED_MILLIS) return false;
  for (const start = performance.now(); performance.now() - start < silenceMillis; ) {
    await sleep(POLL_MILLIS);
    const latest = touchedAt();
    if (latest !== first) return latest !== undefined;
  }
  return false;
}

function createFile(path: string, content: string): boolean {
  try {
    writeFileSync(path, content, { flag: 'wx' });
    return true;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST') return false;
    // A full disk leaves an empty lock file, which would make the next run wait until it seems abandoned.
    if (syscall === 'write') rmSync(path, { force: true });
    throw Object.assign(error as Error, { path });
  }
}

function contentOf(path: string): string | null {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return null;
    throw error;
  }
}
