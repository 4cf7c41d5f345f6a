import { readKnownProducts } from '../../catalogue/read-catalogue.js';
import { checkOwnGtin } from '../../config/own-products/cells.js';
import { checkStartUrl } from '../../config/start-url.js';
import type { Change, PricePoint } from '../../model/change.js';
import { identifiersInMarks } from '../../output/change-keys.js';
import { addressKeyOf } from '../address-key.js';
import { rowsIn } from '../dataset-rows.js';
import {
  type CatalogueStorages,
  changesDatasetOf,
  offerKeyOf,
  requireCatalogue,
  type StoredChange,
  withEveryChangeKey,
} from './stored-changes.js';

type Offered = Pick<Change, 'id' | 'variantId' | 'host' | 'sku' | 'gtin'>;
type IsSought = (offer: Offered, urls: string[], productId?: string) => boolean;

/** Every price and stock that the offers with this URL, id, SKU or GTIN have had, oldest first. */
export async function priceHistory(
  sought: string,
  catalogueName: string,
  storages: CatalogueStorages,
): Promise<PricePoint[]> {
  await requireCatalogue(catalogueName, storages);
  const dataset = await changesDatasetOf(catalogueName, storages);
  const isSought = offerTestFor(sought.trim());
  const keys = new Set<string>();
  const note = (offer: Offered): void => {
    for (const key of historyKeysOf(offer)) keys.add(key);
  };
  // The state knows the addresses that were asked for, and the identifiers that the first release's rows lack.
  for await (const product of readKnownProducts(catalogueName, storages)) {
    for (const { rowId: id, variantId, url, marks } of product.offers) {
      const offer = { id, variantId, host: product.host, ...identifiersInMarks(marks) };
      if (isSought(offer, [url, product.url, product.loadedUrl], product.id)) note(offer);
    }
  }
  for await (const row of rowsIn<StoredChange>(dataset)) {
    const change = withEveryChangeKey(row);
    if (isSought(change, [change.url])) note(change);
  }
  if (keys.size === 0) return [];

  // A run in which both price and stock changed has two rows, which are one point.
  const points = new Map<string, PricePoint>();
  for await (const row of rowsIn<StoredChange>(dataset)) {
    const change = withEveryChangeKey(row);
    const key = `${offerKeyOf(change)} ${change.detectedAt}`;
    const isKnown = points.has(key) && points.get(key)?.change !== 'removed';
    if (!isKnown && historyKeysOf(change).some((name) => keys.has(name))) points.set(key, pointOf(change));
  }
  return [...points.values()].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

function offerTestFor(text: string): IsSought {
  const [url, gtin] = [checkStartUrl(text), checkOwnGtin(text)];
  const page = 'value' in url ? addressKeyOf(url.value) : null;
  const sku = text.toLowerCase();
  return (offer, urls, productId) =>
    offer.id === text ||
    productId === text ||
    offer.sku?.toLowerCase() === sku ||
    ('value' in gtin && offer.gtin === gtin.value) ||
    (page !== null && urls.some((address) => addressKeyOf(address) === page));
}

/** An offer whose page has moved has another id, and is known by its shop and identifiers. */
function historyKeysOf(offer: Offered): string[] {
  const { host, sku, gtin, variantId } = offer;
  return sku || gtin ? [offerKeyOf(offer), JSON.stringify([host, sku, gtin, variantId])] : [offerKeyOf(offer)];
}

function pointOf({ detectedAt: at, after, change, name, host, url, id, variantId }: Change): PricePoint {
  return {
    at,
    ...(after ?? { price: null, currency: null, availability: null }),
    change,
    name,
    host,
    url,
    id,
    variantId,
  };
}
