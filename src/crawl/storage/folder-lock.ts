import { readFileSync, rmSync, writeFileSync } from 'node:fs';

const heldHere = new Set<string>();

/** Takes the lock, or gives `null` if a live run holds it. The lock of a killed run is taken over at once. */
export function tryLock(path: string): (() => void) | null {
  if (heldHere.has(path)) return null;
  const claim = (): void => writeFileSync(path, `${process.pid} ${startTimeOf(process.pid) ?? ''}`, { flag: 'wx' });
  try {
    claim();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    const [pid, startTime] = readFileSync(path, 'utf8').split(' ');
    if (isRunning(Number(pid), startTime)) return null;
    rmSync(path, { force: true });
    claim();
  }
  heldHere.add(path);
  return () => {
    if (heldHere.delete(path)) rmSync(path, { force: true });
  };
}

function isRunning(pid: number, startTime: string | undefined): boolean {
  if (!(pid > 0) || pid === process.pid) return false;
  // Containers reuse process ids, so where the system tells it the start time must match too.
  if (startTime) return startTimeOf(pid) === startTime;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** `null` without Linux's /proc, and for a process that has ended. */
function startTimeOf(pid: number): string | null {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? null : (fields[19] ?? null);
  } catch {
    return null;
  }
}
