import { once } from 'node:events';
import type { Log } from '../crawl/run/crawl-host.js';
import { printable } from './terminal-text.js';

const DEFAULT_COLUMNS = 80;
const CLEAR_LINE = '\r\u001b[K';
/** In a log file, progress is a line now and then. */
const LOGGED_PROGRESS_MILLIS = 10_000;

/** Data on standard output; messages, and a progress line that stays below them, on standard error. */
export class Terminal {
  private readonly redraws = process.stderr.isTTY && process.env.TERM !== 'dumb';
  private showsProgress = false;
  private progressLoggedAt = Date.now();

  readonly log: Log = (level, message) => this.say(level === 'warning' ? `Warning: ${message}` : message);

  say(...lines: string[]): void {
    this.clearProgress();
    process.stderr.write(lines.map((line) => `${printable(line)}\n`).join(''));
  }

  /** Waits for a slow reader. Once the reader has gone, as `head` does, the data is dropped. */
  async print(data: string): Promise<void> {
    this.clearProgress();
    if (process.stdout.writable && !process.stdout.write(data)) await once(process.stdout, 'drain').catch(() => {});
  }

  showProgress(line: string): void {
    if (this.redraws) {
      process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || DEFAULT_COLUMNS) - 1));
      this.showsProgress = true;
    } else if (Date.now() - this.progressLoggedAt >= LOGGED_PROGRESS_MILLIS) {
      this.progressLoggedAt = Date.now();
      this.say(line);
    }
  }

  clearProgress(): void {
    if (this.showsProgress) process.stderr.write(CLEAR_LINE);
    this.showsProgress = false;
  }
}
