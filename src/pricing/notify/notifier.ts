import { digestOf } from '../../catalogue/digest.js';
import type { Webhook } from '../../config/notifications.js';
import type { Change } from '../../model/change.js';
import { refuseNewerFormat, versionOf } from '../../output/stored-format.js';
import type { CatalogueFindings, NotificationResult, Summary } from '../../output/summary.js';
import type { Undercut } from '../compare/undercuts.js';
import type { FinishedRun } from '../finished-run.js';
import { deliver } from './deliver.js';
import { Digest } from './digest.js';
import { eventOfChange, type NotifiedEvent, undercutEvents } from './events.js';
import { type DigestPost, slackMessage } from './slack.js';

const KEY = 'NOTIFIED';

/** What has been posted to a webhook, so that a run which is stopped and resumed posts nothing twice. */
interface Told {
  /** Changes detected up to this time. */
  changesUntil: string;
  /** Alerts and undercuts, which a resumed run finds again. */
  findings: string[];
}

interface StoredNotified {
  formatVersion: number;
  /** By a digest of the webhook's settings, since its address is a secret. */
  told: Record<string, Told>;
}

/** Gathers a run's events, and posts one digest to each webhook that wants any of them. */
export class Notifier {
  private readonly receivers: { key: string; digest: Digest }[];
  /** Hosts that had no product in any earlier run. All their products are `new`, so those events are not posted. */
  private readonly baselineHosts: Set<string>;
  private lastDetectedAt = '';

  private constructor(
    private readonly run: FinishedRun,
    private readonly told: StoredNotified['told'],
    findings: CatalogueFindings | null,
  ) {
    const webhookKey = (webhook: Webhook): string => digestOf(JSON.stringify(webhook));
    this.receivers = (run.settings.notifications ?? []).map((webhook) => ({
      key: webhookKey(webhook),
      digest: new Digest(webhook),
    }));
    const isBaseline = ({ points }: CatalogueFindings['trends'][number]): boolean =>
      points.slice(0, -1).every(({ products }) => products === 0);
    this.baselineHosts = new Set(findings?.trends.filter(isBaseline).map(({ host }) => host));
  }

  static async open(run: FinishedRun, findings: CatalogueFindings | null): Promise<Notifier> {
    const isWanted = Boolean(run.settings.notifications?.length);
    const stored = isWanted ? ((await run.storages.runStore.getValue(KEY)) as StoredNotified | null) : null;
    if (stored) refuseNewerFormat('notified', stored.formatVersion, `The record "${KEY}"`);
    return new Notifier(run, stored?.told ?? {}, findings);
  }

  addChange(change: Change): void {
    if (this.receivers.length === 0) return;
    if (change.detectedAt > this.lastDetectedAt) this.lastDetectedAt = change.detectedAt;
    const event = eventOfChange(change);
    if (!event || (change.change === 'new' && this.baselineHosts.has(change.host))) return;
    for (const { key, digest } of this.receivers) {
      if (change.detectedAt > (this.told[key]?.changesUntil ?? '')) digest.add(event);
    }
  }

  async post(summary: Summary, undercuts: readonly Undercut[]): Promise<NotificationResult[]> {
    const results = await Promise.all(
      this.receivers.map(async ({ key, digest }, index) => {
        const findings = new Map<string, NotifiedEvent>([
          ...summary.alerts.map((alert) => [`${alert.kind} ${alert.host}`, { event: 'alert', ...alert }] as const),
          ...undercutEvents(undercuts, digest.webhook).map((event) => [`undercut ${event.sku}`, event] as const),
        ]);
        const told = new Set(this.told[key]?.findings);
        for (const [name, event] of findings) if (!told.has(name)) digest.add(event);
        const result = await this.send(digest, index, summary);
        if (result.status === 'sent') {
          this.told[key] = { changesUntil: this.lastDetectedAt, findings: [...new Set([...told, ...findings.keys()])] };
        }
        return result;
      }),
    );
    if (results.some(({ status }) => status === 'sent')) {
      const stored: StoredNotified = { formatVersion: versionOf('notified'), told: this.told };
      await this.run.storages.runStore.setValue(KEY, stored);
    }
    return results;
  }

  private async send(digest: Digest, index: number, { runId, stopReason }: Summary): Promise<NotificationResult> {
    const { url, format } = digest.webhook;
    const result = { index, format, events: digest.total, id: null, attempts: 0, error: null, savedAs: null };
    if (digest.total === 0) return { ...result, status: 'nothing-to-send' };

    const { settings, storages, post, log } = this.run;
    const events = digest.events();
    const { counts, total } = digest;
    // A run that was killed before it could note its post makes the same one again, with the same id.
    const id = digestOf(JSON.stringify([runId, index, counts, events]));
    const content: DigestPost = {
      id,
      runId,
      catalogueName: settings.catalogueName ?? null,
      counts,
      omitted: total - events.length,
      events,
    };
    const body = format === 'slack' ? slackMessage(content) : content;
    const isHurried = stopReason === 'aborted';
    const { attempts, error } = await deliver(post, { url, id, body: JSON.stringify(body) }, { isHurried });
    if (error === null) return { ...result, status: 'sent', id, attempts };

    const savedAs = `NOTIFICATION-${index}`;
    await storages.runStore.setValue(savedAs, body);
    log('warning', `notifications[${index}] was not delivered. ${error} Its body is stored as ${savedAs}.`);
    return { ...result, status: 'failed', id, attempts, error, savedAs };
  }
}
