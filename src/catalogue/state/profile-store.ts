import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Settings } from '../../config/input.js';
import { LayoutTally, type StoredFacts } from '../../extract/profile/layout-tally.js';
import { shopOf, siteOf } from '../../identity/shop.js';
import { PROFILE_VERSION, type ShopProfile, type StyleSheet } from '../../model/shop-profile.js';
import type { Storages } from '../../model/storage.js';
import { stateStoreNameOf } from '../../model/storage.js';
import { DamagedRecord, PackedRecords } from '../../output/stored-format.js';
import { shopKey } from './shop-store.js';

/** Each sheet as deflated JSON in base64. A run holds those of thousands of shops, at a twentieth of their size. */
export type PackedSheets = Record<string, string>;

export function packSheet(sheet: StyleSheet): string {
  return deflateRawSync(JSON.stringify(sheet)).toString('base64');
}

export function unpackSheet(packed: string): StyleSheet {
  return JSON.parse(inflateRawSync(Buffer.from(packed, 'base64')).toString());
}

/** What is kept of one site: the counted facts that its layout is worked out from, and its style sheets. */
export interface StoredSite {
  facts: StoredFacts;
  styleSheets: PackedSheets;
}

/** By site, since each of a shop's hosts may have a template of its own. */
export type StoredSites = Map<string, StoredSite>;

/** Shops' profiles, one record each in the key-value store `<catalogueName>-state`. */
export class ProfileStore {
  private constructor(private readonly records: PackedRecords<{ sites: [string, StoredSite][] }>) {}

  static async open(catalogueName: string, storages: Pick<Storages, 'openStore'>): Promise<ProfileStore> {
    const name = stateStoreNameOf(catalogueName);
    return new ProfileStore(new PackedRecords(await storages.openStore(name), name, 'shop-profile'));
  }

  /** A damaged profile counts as none, since the next run learns it again. */
  async read(shop: string): Promise<StoredSites> {
    const stored = await this.records.read(profileKey(shop)).catch((error) => {
      if (error instanceof DamagedRecord) return null;
      throw error;
    });
    return new Map(stored?.header.sites);
  }

  write(shop: string, sites: StoredSites): Promise<void> {
    return sites.size > 0
      ? this.records.write(profileKey(shop), { sites: [...sites] })
      : this.records.delete(profileKey(shop));
  }
}

/** Gives the stored profile for a page, which is kept under the shop of the start URL that led to it. */
export type ProfileReader = (url: string, inputUrl?: string) => Promise<ShopProfile | undefined>;

/** For reading pages outside a crawl. Each shop's record is read once. */
export async function openProfiles(
  { catalogueName, readStyleSheets }: Settings,
  storages: Pick<Storages, 'openStore'>,
): Promise<ProfileReader> {
  const store = catalogueName ? await ProfileStore.open(catalogueName, storages) : null;
  const shops = new Map<string, StoredSites>();
  return async (url, inputUrl = url) => {
    if (!store) return undefined;
    const shop = shopOf(URL.parse(inputUrl) ?? new URL(url));
    if (!shops.has(shop)) shops.set(shop, await store.read(shop));
    const site = shops.get(shop)?.get(siteOf(new URL(url)));
    if (!site) return undefined;
    const layout = new LayoutTally(site.facts).layout();
    const sheets = Object.entries(readStyleSheets ? site.styleSheets : {});
    const styleSheets = Object.fromEntries(sheets.map(([key, packed]) => [key, unpackSheet(packed)]));
    return { formatVersion: PROFILE_VERSION, layout, styleSheets };
  };
}

function profileKey(shop: string): string {
  return `profile-${shopKey(shop)}`;
}
