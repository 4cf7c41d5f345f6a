import type { Progress } from '../crawl/run/crawl-host.js';
import { OUTCOMES } from '../model/outcome.js';
import { countOf } from '../output/counts.js';
import { OUTCOME_LABELS } from '../output/outcome-labels.js';
import type { DepthReport, NotificationResult, StopReason, Summary } from '../output/summary.js';
import { describeComparison } from './pricing-text.js';

const OPENINGS: Record<StopReason, string> = {
  finished: 'Finished',
  maxProducts: 'Stopped at maxProducts',
  maxPages: 'Stopped at maxPages',
  costLimit: 'Stopped at the cost limit',
  aborted: 'Stopped early',
  failed: 'Failed',
};

const MOST_OF_A_KIND = 10;

export function describeProgress({ pages, products, quarantined, pending, pagesPerSecond }: Progress): string {
  const counts = [
    countOf(pages, 'page'),
    countOf(products, 'product'),
    `${quarantined.toLocaleString('en')} quarantined`,
  ];
  return `${counts.join(', ')}, ${pending.toLocaleString('en')} waiting, ${pagesPerSecond.toFixed(1)} pages/s`;
}

/** The run in one sentence. */
export function describeOutcomes({ outcomes, stopReason, depth = [] }: Summary): string {
  const pages = OUTCOMES.reduce((sum, name) => sum + outcomes[name], 0);
  const parts = OUTCOMES.filter((name) => name === 'accepted' || outcomes[name] > 0).map(
    (name) => `${outcomes[name].toLocaleString('en')} ${OUTCOME_LABELS[name]}`,
  );
  // A product from a feed or a card has an outcome, but no page was loaded for it.
  const total = depth.some(({ readFrom }) => readFrom !== 'page') ? '' : `, with ${countOf(pages, 'page')}`;
  return `${OPENINGS[stopReason]}${total}: ${parts.join(', ')}.`;
}

/** What a person should know or do after the run, a line each. */
export function describeFindings(
  summary: Summary,
  examples: { changes?: string[]; comparison?: string[] } = {},
): string[] {
  const lines = (label: string, texts: string[]): string[] => {
    const more = texts.length - MOST_OF_A_KIND;
    const shown = more > 0 ? [...texts.slice(0, MOST_OF_A_KIND), `${more} more are in SUMMARY.`] : texts;
    return shown.map((text) => `${label}: ${text}`);
  };
  const ofHost = ({ host, reason }: { host: string; reason: string }): string => `${host}: ${reason}`;
  return [
    ...lines('Changes', summary.changes ? [describeChanges(summary.changes)] : []),
    ...(examples.changes ?? []),
    ...(summary.comparison
      ? [`Compared: ${describeComparison(summary.comparison)}`, ...(examples.comparison ?? [])]
      : []),
    ...lines('Notified', summary.notifications?.flatMap(describeNotification) ?? []),
    ...lines(
      'Alert',
      summary.alerts.map(({ host, message }) => `${host}: ${message}`),
    ),
    ...lines(
      'Unfinished',
      summary.unfinishedShards.map(({ index, reason }) => `shard ${index}: ${reason}`),
    ),
    ...lines('No products', describeEmptyHosts(summary)),
    ...lines('Blocked', summary.blockedHosts.map(ofHost)),
    ...lines('Incomplete', summary.discoveryIncomplete.map(ofHost)),
    ...lines(
      'Depth',
      (summary.depth ?? []).toSorted((a, b) => Number(!a.reason) - Number(!b.reason)).map(describeDepth),
    ),
    ...lines('Not used', summary.inputProblems.map(describeInputProblem)),
    ...lines('Hint', summary.hints),
  ];
}

function describeDepth({ host, readFrom, samples, reason }: DepthReport): string {
  const checked = `checked on ${countOf(samples, 'product page')}`;
  const how = { feed: `from its feed, ${checked}`, card: `from its cards, ${checked}`, page: 'page by page' }[readFrom];
  return `${host}: Read ${how}.${reason ? ` ${reason}` : ''}`;
}

export function describeInputProblem({ source, line, message }: Summary['inputProblems'][number]): string {
  return `${source}${line === null ? '' : `, line ${line}`}: ${message}`;
}

/** When no host has products, the hints say why. */
function describeEmptyHosts({ hostsWithoutProducts = [], outcomes }: Summary): string[] {
  if (outcomes.accepted + outcomes.quarantined === 0) return [];
  return hostsWithoutProducts.map(({ host, cause, example }) => `${host}: ${example?.reason ?? cause}`);
}

function describeNotification({ index, status, events, error }: NotificationResult): string[] {
  if (status === 'nothing-to-send') return [];
  return [`notifications[${index}] ${error ? `failed. ${error}` : `got ${countOf(events, 'event')}.`}`];
}

function describeChanges(changes: NonNullable<Summary['changes']>): string {
  const parts = Object.entries(changes).flatMap(([kind, count]) =>
    count > 0 ? [`${count.toLocaleString('en')} ${kind}`] : [],
  );
  return `${parts.join(', ') || 'none'}.`;
}
