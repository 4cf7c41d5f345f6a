const TICK_MILLIS = 100;

/**
 * A time limit whose clock stands still while this process is too busy to read an answer. It counts ticks, and a tick
 * that comes seconds late because pages were being parsed still counts as one.
 */
export class WorkingTimer {
  private ticks = 0;
  private readonly interval: NodeJS.Timeout;

  constructor(millis: number, onExpiry: () => void) {
    this.interval = setInterval(() => {
      if (++this.ticks * TICK_MILLIS < millis) return;
      this.stop();
      onExpiry();
    }, TICK_MILLIS);
  }

  /** Keeps the timer from expiring until `restart` is called. */
  pause(): void {
    this.ticks = -Infinity;
  }

  restart(): void {
    this.ticks = 0;
  }

  stop(): void {
    clearInterval(this.interval);
  }
}
