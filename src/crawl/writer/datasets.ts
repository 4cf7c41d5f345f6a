import { createHash } from 'node:crypto';
import { isProductOutcome, type PageOutcome, type ProductOutcome } from '../../model/outcome.js';
import { type RecordStore, type RowStore, rowCountOf } from '../../model/storage.js';
import { DamagedRecord, START_AFRESH } from '../../output/stored-format.js';
import { requestOf } from '../jobs/job.js';
import type { CrawlStorages, Log } from '../run/crawl-host.js';
import type { Redact } from '../run/secrets.js';
import { appendRows } from './append-rows.js';
import type { Batch, DatasetName, FinishedPage } from './ledger.js';
import { keyOfRow, type Row, rowsOf } from './page-rows.js';
import { withRetries } from './storage-errors.js';

const DIGEST_LENGTH = 20;

export interface StoredBatch {
  /** With their final outcomes: a page whose row was refused has become `failed`. */
  pages: FinishedPage[];
  /** An earlier process had stored it all. */
  wasStored: boolean;
}

/** The run's three datasets. Each row is stored once, or set aside in the key-value store if its dataset refuses it. */
export class Datasets {
  private constructor(
    private readonly stores: Record<DatasetName, RowStore>,
    /** The least size that each dataset has. Other runs may have appended more. */
    readonly offsets: Batch['offsets'],
    private readonly runStore: RecordStore,
    private readonly report: { log: Log; redact: Redact },
  ) {}

  static async open(storages: CrawlStorages, quarantineName: string, report: Datasets['report']): Promise<Datasets> {
    const stores = {
      accepted: storages.accepted,
      quarantined: await storages.openDataset(quarantineName),
      skipped: storages.skipped,
    };
    const countRows = (name: DatasetName): Promise<number> => withRetries(() => rowCountOf(stores[name]));
    const [accepted, quarantined, skipped] = await Promise.all([
      countRows('accepted'),
      countRows('quarantined'),
      countRows('skipped'),
    ]);
    return new Datasets(stores, { accepted, quarantined, skipped }, storages.runStore, report);
  }

  async store({ pages, offsets }: Batch, lookFirst: boolean): Promise<StoredBatch> {
    let wasStored = lookFirst;
    const setAside = new Map<Row, string>();
    const append = async (name: DatasetName, from: readonly FinishedPage[]): Promise<void> => {
      const rows = from.flatMap(({ outcome }) =>
        rowsOf(outcome).flatMap(({ dataset, row }) => (dataset === name ? [row] : [])),
      );
      // Another run may have deleted expired rows of a local quarantine, which moves the rest forward.
      const mayHaveMoved = lookFirst && name === 'quarantined' && this.stores[name].count !== undefined;
      const options = { from: mayHaveMoved ? 0 : offsets[name], keyOf: keyOfRow, lookFirst };
      const { refused, alreadyStored } = await appendRows(this.stores[name], rows, options);
      if (alreadyStored + refused.length < rows.length) wasStored = false;
      this.offsets[name] = Math.max(this.offsets[name], offsets[name] + rows.length - refused.length);
      for (const { row, reason } of refused) setAside.set(row, await this.setAside(row, reason));
    };

    await append('accepted', pages);
    await append('quarantined', pages);
    const ended = pages.map((page) =>
      setAside.size > 0 && isProductOutcome(page.outcome) ? { outcome: withoutRows(page.outcome, setAside) } : page,
    );
    await append('skipped', ended);
    return { pages: ended, wasStored };
  }

  /** Throws if rows that the run stored are no longer there. Only a local dataset can lose rows, or count them exactly. */
  async checkNoneLost(expected: number): Promise<void> {
    const count = (await this.stores.accepted.count?.()) ?? expected;
    if (count >= expected) return;
    const loss = `The run stored ${expected} accepted rows, and ${expected - count} of them are cut short or missing.`;
    throw new DamagedRecord(`${loss} ${START_AFRESH}`);
  }

  private async setAside(row: Row, why: string): Promise<string> {
    const key = `REFUSED-${createHash('sha256').update(keyOfRow(row)).digest('hex').slice(0, DIGEST_LENGTH)}`;
    await this.runStore.setValue(key, row);
    const reason = `${this.report.redact(why)} It is kept whole in the run's key-value store as ${key}.`;
    this.report.log('warning', `${this.report.redact(String(row.url))}: ${reason}`);
    return reason;
  }
}

function withoutRows(page: ProductOutcome, setAside: Map<unknown, string>): PageOutcome {
  const rows = page.rows.filter(({ record }) => !setAside.has(record));
  if (rows.length === page.rows.length) return page;
  if (rows.length > 0) return { ...page, rows };
  const { url: loadedUrl, loadedWith } = page.record;
  return {
    ...requestOf(page),
    outcome: 'failed',
    reason: setAside.get(page.rows[0]?.record) ?? '',
    loadedUrl,
    loadedWith,
  };
}
