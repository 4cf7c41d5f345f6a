import type { Settings } from '../config/input.js';
import { CHANGE_KINDS } from '../model/change.js';
import type { RecordStore } from '../model/storage.js';
import { watchedFields } from '../output/conflict-rate.js';
import { zeroCounts } from '../output/counts.js';
import { joinFindings } from '../output/findings.js';
import { DamagedRecord } from '../output/stored-format.js';
import type { Alert, CatalogueFindings } from '../output/summary.js';
import { Announcer } from './changes/announcer.js';
import type { ChangeLog } from './changes/change-log.js';
import type { SecondLook } from './changes/second-look.js';
import { ShopUpdate } from './changes/shop-update.js';
import { alertsFor } from './drift/alerts.js';
import { extendHistory, trendOf } from './drift/history.js';
import { inParallel } from './in-parallel.js';
import type { MonitoredRun, RunResult } from './monitor.js';
import { CommitLock } from './state/commit-lock.js';
import type { Journal, ShopObservations } from './state/journal.js';
import type { KnownShops } from './state/known-shops.js';
import { Retention } from './state/retention.js';
import type { ShopStore } from './state/shop-store.js';
import { isOlderThan } from './state/streak.js';

/** Abandoned shops are looked for only this often, since that means reading every shop's head record. */
const SWEEP_EVERY_DAYS = 7;

/**
 * Small shops are committed several at a time, since they mostly wait for the storage. A shop with this many pages is
 * committed alone, to limit memory.
 */
const LARGE_SHOP_PAGES = 1_000;

export interface CatalogueParts extends MonitoredRun {
  name: string;
  settings: Settings;
  store: ShopStore;
  locks: RecordStore;
  known: KnownShops;
  journal: Journal;
  changeLog: ChangeLog;
  secondLook: SecondLook;
}

interface Commit extends RunResult {
  lock: CommitLock;
  /** The number of rows in the changes dataset before this commit. */
  logLength: number;
}

/** Stores each shop's next state and its changes. A run that overlaps another compares with what that one stored. */
export async function commitRun(parts: CatalogueParts, result: RunResult): Promise<CatalogueFindings> {
  const { name, journal, changeLog, log } = parts;
  const findings = await withShopsLocked(parts, [...journal.shops.keys()], async (lock) => {
    const commit = { ...result, lock, logLength: await changeLog.length() };
    const commitOne = ([shop, observations]: [string, ShopObservations]): Promise<CatalogueFindings> =>
      commitShop(parts, commit, shop, observations).catch((error) => reportDamage(parts, error, observations));
    const shops = [...journal.shops];
    const isLarge = ([, { pageCount }]: [string, ShopObservations]): boolean => pageCount >= LARGE_SHOP_PAGES;
    const found = await inParallel(
      shops.filter((shop) => !isLarge(shop)),
      commitOne,
    );
    for (const shop of shops.filter(isLarge)) found.push(await commitOne(shop));
    return found;
  });
  if (result.stopReason === 'finished') {
    await forgetAbandonedShops(parts).catch((error) =>
      log?.('warning', `Expired shops could not be deleted: ${error}`),
    );
  }
  return joinFindings(name, findings);
}

function withShopsLocked<Result>(
  { name, runId, settings, locks, log }: CatalogueParts,
  shops: string[],
  work: (lock: CommitLock) => Promise<Result>,
): Promise<Result> {
  // The shards of one run share its id.
  const lock = new CommitLock(locks, `${name}-locks`, `${runId} ${settings.shard?.index}`, shops);
  return lock.during(
    () => work(lock),
    () => log?.('info', `Waiting for another run to store its changes to the catalogue "${name}".`),
  );
}

async function commitShop(
  { name, runId, settings, store, known, journal, changeLog, secondLook }: CatalogueParts,
  { lock, logLength, ...result }: Commit,
  shop: string,
  observations: ShopObservations,
): Promise<CatalogueFindings> {
  const before = await store.read(shop);
  const knownShop = await known.take(before);
  await lock.confirm();
  await changeLog.deliver(before, { mayBePartlyThere: true });

  const { head } = before;
  const announcer = new Announcer(runId, head.lastRun);
  const retention = new Retention(settings);
  const { rechecks } = journal;
  const update = new ShopUpdate(knownShop, {
    ...result,
    runId,
    head,
    observations,
    rechecks,
    announcer,
    secondLook,
    retention,
  });
  const after = await store.advance(
    before,
    update.lines(),
    () => ({
      ...update.headKeys(),
      undeliveredFrom: announcer.hasAnnounced ? logLength : null,
      lastRun: announcer.run,
      history: extendHistory(head.history, update.comparisons.byHost, { runId, tally: result.tally, settings }),
    }),
    () => lock.confirm(),
  );
  await changeLog.deliver(after, { mayBePartlyThere: false });

  const hosts = after.head.history
    .filter(({ runs }) => runs.at(-1)?.runId === runId)
    .map(({ host, runs }) => ({ host, runs, fields: watchedFields(host, settings) }));
  return {
    name,
    alerts: hosts.flatMap(({ host, runs, fields }) => alertsFor(host, runs, fields)),
    changeCounts: announcer.run.changeCounts,
    trends: hosts.map(({ host, runs, fields }) => ({ host, points: trendOf(runs, fields) })),
  };
}

/** Damaged state is left as it is. Starting afresh unasked would announce every product as new and lose its price. */
function reportDamage({ name, log }: CatalogueParts, error: unknown, { hosts }: ShopObservations): CatalogueFindings {
  if (!(error instanceof DamagedRecord)) throw error;
  const [host = ''] = hosts;
  const alert: Alert = { host, kind: 'stale-prices', message: `Its changes are not being tracked. ${error.message}` };
  log?.('warning', `${host}: ${alert.message}`);
  return { name, alerts: [alert], changeCounts: zeroCounts(CHANGE_KINDS), trends: [] };
}

/** Deletes the state of shops that no run has crawled within the retention time. */
async function forgetAbandonedShops(parts: CatalogueParts): Promise<void> {
  const { store, journal, settings } = parts;
  const retention = new Retention(settings);
  const { days, coversFormat1 } = retention;
  const { sweep } = await store.readNotes();
  if (sweep?.days === days && sweep.coversFormat1 === coversFormat1 && !isOlderThan(sweep.at, SWEEP_EVERY_DAYS)) return;

  const expired: string[] = [];
  for await (const { head } of store.all(journal.shops.keys()))
    if (retention.forgetsShop(head)) expired.push(head.shop);
  if (expired.length > 0) {
    await withShopsLocked(parts, expired, () =>
      inParallel(expired, async (shop) => {
        // Another run may have crawled it meanwhile.
        const { head } = await store.read(shop);
        if (retention.forgetsShop(head)) await store.delete(head);
      }),
    );
  }
  await store.writeNotes({ sweep: { at: new Date().toISOString(), days, coversFormat1 } });
}
