import { CHANGE_KINDS, type Change, type ChangeKind } from '../model/change.js';
import { addCounts, zeroCounts } from './counts.js';
import type { CatalogueFindings } from './summary.js';

export const RECENT_CHANGES_PER_KIND = 50;
const KINDS_BY_INTEREST: ChangeKind[] = ['price', 'availability', 'removed', 'new'];

/** Some of each kind, so that a thousand new products do not hide one removal. */
function selectRecentChanges(changes: readonly Change[]): Change[] {
  return KINDS_BY_INTEREST.flatMap((kind) =>
    changes.filter(({ change }) => change === kind).slice(0, RECENT_CHANGES_PER_KIND),
  );
}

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
    recentChanges: selectRecentChanges(inTurns(parts.map((part) => part.recentChanges))),
    trends: [...trends.values()].sort(byHost),
  };
}

/** Every list's first item, then every list's second, so that one large shop does not crowd out the rest. */
function inTurns<Item>(lists: Item[][]): Item[] {
  return lists
    .flatMap((list) => list.map((item, turn) => ({ item, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ item }) => item);
}
