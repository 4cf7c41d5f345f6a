import type { SnapshotRef } from '../model/outcome.js';
import type { ProductRecord } from '../model/record.js';
import type { RecordStore, Storages } from '../model/storage.js';
import { PackedRecords } from '../output/stored-format.js';
import { digestOf } from './digest.js';
import { inParallel } from './in-parallel.js';
import { DAY_MILLIS } from './state/streak.js';

const MARKER_KEY = /^seen-([0-9a-f]+)-(\d+)-(\d+)$/;

interface PageHeader {
  /** Before any redirect. */
  requestUrl: string;
  contentType: string | null;
  /** The body is UTF-8 whatever it declares, since it was already decoded. */
  isText: boolean;
  /** What the page gave when it was quarantined. */
  record: ProductRecord;
}

export interface SavedPage extends Omit<PageHeader, 'isText'> {
  body: string | Uint8Array;
}

/**
 * A record whose key holds a saved page's dates, so that listing the keys is enough. One index record would not do:
 * shards would overwrite each other's, and a kill could leave it out of date.
 */
interface Marker {
  page: string;
  /** In milliseconds, or 0 once the product has been accepted again. */
  quarantinedSince: number;
  /** In days since 1970. */
  lastDay: number;
}

/** The latest quarantined page of each product, in the key-value store that has the quarantine dataset's name. */
export class SavedPages {
  private readonly pages: PackedRecords<PageHeader>;
  private markers = new Map<string, Marker[]>();

  private constructor(
    private readonly store: RecordStore,
    private readonly name: string,
  ) {
    this.pages = new PackedRecords(store, name, 'saved-page');
  }

  static async open(name: string, storages: Pick<Storages, 'openStore'>): Promise<SavedPages> {
    const saved = new SavedPages(await storages.openStore(name), name);
    await saved.listMarkers();
    return saved;
  }

  /** The time since which the product has been in quarantine without a break, or `null` if it is not. */
  firstSeenAt(id: string): string | null {
    const marker = this.markers.get(digestOf(id))?.find(isQuarantined);
    return marker ? new Date(marker.quarantinedSince).toISOString() : null;
  }

  async save({ body, ...header }: SavedPage, firstSeenAt: string, retentionDays: number): Promise<SnapshotRef> {
    const page = digestOf(header.record.id);
    // The marker goes first, since a page without one would never expire.
    await this.mark({ page, quarantinedSince: Date.parse(firstSeenAt), lastDay: today() + retentionDays });
    await this.pages.write(pageKey(page), { ...header, isText: typeof body === 'string' }, body);
    return { store: this.name, key: pageKey(page) };
  }

  /** Takes an accepted product out of the replay. Its page stays until it expires, since earlier rows point to it. */
  async release(id: string): Promise<void> {
    const marker = this.markers.get(digestOf(id))?.find(isQuarantined);
    if (marker) await this.mark({ ...marker, quarantinedSince: 0 });
  }

  async dropExpired(): Promise<void> {
    const expired = (): [string, Marker[]][] =>
      [...this.markers].filter(([, markers]) => markers.every(({ lastDay }) => lastDay < today()));
    if (expired().length === 0) return;
    // Another shard may have saved some of them again meanwhile.
    await this.listMarkers();
    await inParallel(expired(), async ([page, markers]) => {
      await this.pages.delete(pageKey(page));
      for (const marker of markers) await this.store.setValue(markerKey(marker), null);
      this.markers.delete(page);
    });
  }

  /** The pages of products that are still in quarantine. */
  quarantined(): SnapshotRef[] {
    return [...this.markers]
      .filter(([, markers]) => markers.some(isQuarantined))
      .map(([page]) => ({ store: this.name, key: pageKey(page) }));
  }

  async read({ key }: SnapshotRef): Promise<SavedPage | null> {
    const stored = await this.pages.read(key);
    if (!stored) return null;
    const { isText, ...header } = stored.header;
    return { ...header, body: isText ? stored.body.toString() : stored.body };
  }

  private async mark(marker: Marker): Promise<void> {
    const key = markerKey(marker);
    const earlier = (this.markers.get(marker.page) ?? []).map(markerKey);
    if (!earlier.includes(key)) await this.store.setValue(key, { page: pageKey(marker.page) });
    for (const other of earlier) if (other !== key) await this.store.setValue(other, null);
    this.markers.set(marker.page, [marker]);
  }

  private async listMarkers(): Promise<void> {
    const markers = new Map<string, Marker[]>();
    await this.store.forEachKey((key) => {
      const [, page, since, lastDay] = MARKER_KEY.exec(key) ?? [];
      if (!page) return;
      markers.set(page, [
        ...(markers.get(page) ?? []),
        { page, quarantinedSince: Number(since), lastDay: Number(lastDay) },
      ]);
    });
    this.markers = markers;
  }
}

const isQuarantined = (marker: Marker): boolean => marker.quarantinedSince > 0;
const markerKey = ({ page, quarantinedSince, lastDay }: Marker): string =>
  `seen-${page}-${quarantinedSince}-${lastDay}`;
const pageKey = (page: string): string => `page-${page}`;
const today = (): number => Math.floor(Date.now() / DAY_MILLIS);
