import { isDeepStrictEqual } from 'node:util';
import type { Settings } from '../config/input.js';
import { readPage } from '../extract/read-page.js';
import { FIELDS, type Field } from '../model/fields.js';
import type { SnapshotRef } from '../model/outcome.js';
import type { ProductRecord } from '../model/record.js';
import type { Storages } from '../model/storage.js';
import { DamagedRecord } from '../output/stored-format.js';
import { holdPriceJumps } from './changes/price-jump.js';
import { type SavedPage, SavedPages } from './saved-pages.js';
import { KnownShops, shopOfRequest } from './state/known-shops.js';
import { openProfiles, type ProfileReader } from './state/profile-store.js';
import { ScratchFile } from './state/scratch.js';
import { ShopStore } from './state/shop-store.js';

/** What a saved page gives under other settings. `changed` and `unchanged` pages stay in quarantine. */
export interface Replayed {
  verdict: 'released' | 'changed' | 'unchanged' | 'not-a-product' | 'unreadable';
  /** These three are `null` for an unreadable page. */
  url: string | null;
  host: string | null;
  id: string | null;
  /** Why the page is not released. */
  reason: string | null;
  /** Against the best guess in the quarantined record. */
  differences: { field: Field; before: ProductRecord[Field]; after: ProductRecord[Field] }[];
  record: ProductRecord | null;
  snapshot: SnapshotRef;
}

/** Extracts the pages of the products in quarantine again. It writes nothing, and asks no shop for anything. */
export async function* replay(settings: Settings, storages: Pick<Storages, 'openStore'>): AsyncGenerator<Replayed> {
  const { quarantineDatasetName, catalogueName } = settings;
  const saved = await SavedPages.open(quarantineDatasetName, storages);
  const store = catalogueName ? await ShopStore.open(catalogueName, storages) : null;
  const scratch = store && new ScratchFile();
  const known = store && scratch && new KnownShops(store, scratch);
  const profileFor = await openProfiles(settings, storages);
  try {
    for (const snapshot of saved.quarantined()) {
      const page = await saved.read(snapshot).catch((error) => {
        if (error instanceof DamagedRecord) return error;
        throw error;
      });
      if (page instanceof DamagedRecord || !page) {
        const reason = page?.message ?? `The saved page "${snapshot.key}" is missing.`;
        yield {
          verdict: 'unreadable',
          url: null,
          host: null,
          id: null,
          reason,
          differences: [],
          record: null,
          snapshot,
        };
      } else {
        yield { ...(await replayPage(page, settings, known, profileFor)), snapshot };
      }
    }
  } finally {
    scratch?.close();
  }
}

async function replayPage(
  { body, contentType, requestUrl, record: before }: SavedPage,
  settings: Settings,
  known: KnownShops | null,
  profileFor: ProfileReader,
): Promise<Omit<Replayed, 'snapshot'>> {
  const { url, host, id, runId, scrapedAt, loadedWith, inputUrl, userData } = before;
  const profile = await profileFor(url, inputUrl ?? url);
  const { extraction, rows, evidence, variantUrls } = readPage(body, { url, contentType, profile }, settings);
  if (extraction.status === 'not-a-product' || !evidence) {
    const reason = extraction.status === 'not-a-product' ? extraction.reason : null;
    return { verdict: 'not-a-product', url, host, id, reason, differences: [], record: null };
  }
  const read = { ...extraction, rows, evidence, variantUrls };
  const shop = await known?.get(shopOfRequest({ inputUrl: inputUrl ?? url }));
  const page = shop ? holdPriceJumps(read, requestUrl, shop, settings) : read;

  const record = { ...page.record, runId, scrapedAt, loadedWith, inputUrl, userData };
  const held = page.rows.find(({ status }) => status === 'quarantined');
  const reason = held?.record.reviewReason ?? null;
  // A record that an earlier version saved lacks the fields added since, which is no difference.
  const compared = FIELDS.filter((field) => field in before);
  const differences = compared
    .filter((field) => !isDeepStrictEqual(before[field], record[field]))
    .map((field) => ({
      field,
      before: before[field],
      after: record[field],
    }));
  const isChanged = differences.length > 0 || reason !== before.reviewReason;
  return {
    verdict: held ? (isChanged ? 'changed' : 'unchanged') : 'released',
    url,
    host,
    id,
    reason,
    differences,
    record,
  };
}
