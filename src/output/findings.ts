import { CHANGE_KINDS } from '../model/change.js';
import { addCounts, zeroCounts } from './counts.js';
import type { CatalogueFindings, Summary } from './summary.js';

/** Joins the findings of several shops or shards. */
export function joinFindings(name: string, parts: readonly CatalogueFindings[]): CatalogueFindings {
  // A host that two shops redirect to is reported by both.
  const alerts = new Map(parts.flatMap((part) => part.alerts).map((alert) => [`${alert.host} ${alert.kind}`, alert]));
  const trends = new Map(parts.flatMap((part) => part.trends).map((trend) => [trend.host, trend]));
  const byHost = (a: { host: string }, b: { host: string }): number =>
    Number(a.host > b.host) - Number(a.host < b.host);
  return {
    name,
    alerts: [...alerts.values()].sort(byHost),
    changeCounts: parts.reduce((total, part) => addCounts(total, part.changeCounts), zeroCounts(CHANGE_KINDS)),
    trends: [...trends.values()].sort(byHost),
  };
}

export function changeCountOf({ changes }: Pick<Summary, 'changes'>): number {
  return Object.values(changes ?? {}).reduce((sum, count) => sum + count, 0);
}
