import { Actor } from 'apify';
import { printable } from '../terminal/terminal-text.js';

const SHORTEST_GAP_MILLIS = 5000;
const LONGEST_MESSAGE = 500;
/** A status message is not worth holding up the run for. */
const CLIENT_OPTIONS = { maxRetries: 1, timeoutSecs: 3 };

/** The line that Apify shows on the run. A failure to set it is ignored. */
export class StatusMessage {
  private readonly run = Actor.newClient(CLIENT_OPTIONS).run(Actor.getEnv().actorRunId ?? '');
  private shownAt = 0;
  private sending: Promise<unknown> = Promise.resolve();

  show(message: string): void {
    if (Date.now() - this.shownAt < SHORTEST_GAP_MILLIS) return;
    this.shownAt = Date.now();
    this.sending = this.send(message, false);
  }

  async finish(message: string): Promise<void> {
    await this.sending;
    await this.send(message, true);
  }

  private async send(message: string, isStatusMessageTerminal: boolean): Promise<void> {
    const statusMessage = printable(message).slice(0, LONGEST_MESSAGE);
    await this.run.update({ statusMessage, isStatusMessageTerminal }).catch(() => {});
  }
}
