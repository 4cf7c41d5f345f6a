import { digestOf } from '../../catalogue/digest.js';
import type { CrawlReading } from '../../extract/read-for-crawl.js';
import type { PageRequest, Validators } from '../../model/outcome.js';
import type { ProductExtraction, ProductRecord } from '../../model/record.js';
import type { StyleSheet } from '../../model/shop-profile.js';
import type { RecordStore } from '../../model/storage.js';
import { DamagedRecord, PackedRecords, START_AFRESH } from '../../output/stored-format.js';

/** A product page whose id is reserved, but whose outcome waits until the rest of its shop has been read. */
export interface HeldPage {
  request: PageRequest;
  /** After redirects. */
  url: string;
  body: string | Uint8Array;
  contentType: string | null;
  loadedWith: 'http' | 'browser';
  validators: Validators | null;
  /** The ids that the run has claimed for it, and the entries of the user's list that share them. */
  ids: Pick<ProductRecord, 'id' | 'groupId' | 'alsoListedAs'> & { rows: string[] };
  styleSheets: Record<string, StyleSheet>;
}

/** Readings are some tens of kilobytes each. Pages past this many are read again. */
const MOST_READINGS_KEPT = 200;

/**
 * Held pages wait in the run's key-value store, where a resumed run finds them. Some first readings stay in memory, since
 * the rest of the shop often has nothing to add to them.
 */
export class HeldPages {
  private readonly records: PackedRecords<Omit<HeldPage, 'body'> & { isText: boolean }>;
  private readonly firstReadings = new Map<string, CrawlReading>();

  constructor(runStore: RecordStore) {
    this.records = new PackedRecords(runStore, 'default', 'held-page', START_AFRESH);
  }

  /** Gives the page's key. */
  async write(jobKey: string, { body, ...header }: HeldPage, reading: CrawlReading): Promise<string> {
    const key = `HELD-${digestOf(jobKey)}`;
    if (this.firstReadings.size < MOST_READINGS_KEPT) this.firstReadings.set(key, reading);
    await this.records.write(key, { ...header, isText: typeof body === 'string' }, body);
    return key;
  }

  async read(key: string): Promise<HeldPage> {
    const stored = await this.records.read(key).catch((error) => {
      if (error instanceof DamagedRecord) return null;
      throw error;
    });
    if (!stored) throw new DamagedRecord(`${this.records.describe(key)} is missing or damaged. ${START_AFRESH}`);
    const { isText, ...header } = stored.header;
    return { ...header, body: isText ? stored.body.toString() : stored.body };
  }

  /** The reading for which the page was held, if this process still has it. */
  firstReadingOf(key: string): CrawlReading | undefined {
    return this.firstReadings.get(key);
  }

  delete(key: string): Promise<void> {
    this.firstReadings.delete(key);
    return this.records.delete(key);
  }
}

/** Gives a second reading the ids of the first, and keeps the rows that the run claimed then. */
export function restoreIds({ ids }: HeldPage, record: ProductRecord, rows: ProductExtraction[]): ProductExtraction[] {
  const before = record.id;
  for (const own of new Set([record, ...rows.map((row) => row.record)])) {
    if (own.id.startsWith(before)) own.id = ids.id + own.id.slice(before.length);
    own.groupId = ids.groupId;
    own.alsoListedAs = ids.alsoListedAs ?? [];
  }
  return rows.filter((row) => ids.rows.includes(row.record.id));
}
