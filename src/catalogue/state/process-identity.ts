import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { digestOf } from '../digest.js';

/** Names a process in a lock, so that another can tell whether it still runs. */
export interface ProcessIdentity {
  pid: number;
  /** Distinguishes it from a later process with the same pid. It is empty without Linux's /proc. */
  startTime: string;
  /** The machine and container within which `pid` has a meaning. */
  space: string;
}

let own: ProcessIdentity | undefined;

export function thisProcess(): ProcessIdentity {
  own ??= { pid: process.pid, startTime: startTimeOf(process.pid) ?? '', space: digestOf(describePidSpace()) };
  return own;
}

/** `unknown` for a process of another machine or container, whose ids cannot be seen from here. */
export function stateOfProcess({ pid, startTime, space }: ProcessIdentity): 'this' | 'running' | 'ended' | 'unknown' {
  if (space !== thisProcess().space || !(pid > 0)) return 'unknown';
  if (startTime && startTimeOf(pid) !== startTime) return 'ended';
  if (pid === process.pid) return 'this';
  return startTime || acceptsSignals(pid) ? 'running' : 'ended';
}

function acceptsSignals(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function describePidSpace(): string {
  try {
    return readFileSync('/proc/sys/kernel/random/boot_id', 'utf8') + readlinkSync('/proc/self/ns/pid');
  } catch {
    return hostname();
  }
}

/** Counted from the field after the command's name, as proc(5) lists them. */
const STAT_FIELD = { state: 0, startTime: 19 };

/** `null` without Linux's /proc, and for a process that has ended. */
function startTimeOf(pid: number): string | null {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const isZombie = fields[STAT_FIELD.state] === 'Z';
    return isZombie ? null : (fields[STAT_FIELD.startTime] ?? null);
  } catch {
    return null;
  }
}
