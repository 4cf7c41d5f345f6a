import type { ComparedOffer } from '../../model/comparison.js';
import type { ProductRecord } from '../../model/record.js';

/** What a page offers: its product, or one of its variants. */
export interface RivalOffer {
  shown: Omit<ComparedOffer, 'matchedBy'>;
  /** The same for all variants of a product. */
  product: Pick<ProductRecord, 'groupId' | 'url' | 'name'>;
  /** Its price is the start of a range, over variants or parts that the page does not list. */
  isFromPrice: boolean;
  sku: string | null;
  /** The variant's own, or the product's where no variant claims it. */
  gtin: string | null;
  mpn: string | null;
  /** The addresses that stand for this variant alone. */
  ownUrls: string[];
}

export function rivalOffersOf(record: ProductRecord, status: 'accepted' | 'quarantined'): RivalOffer[] {
  const { id, groupId, host, url, name, condition, taxIncluded, scrapedAt, variantId, variants } = record;
  const isDoubted = status === 'quarantined';
  const shown = ({ price, currency, availability }: Pick<ProductRecord, 'price' | 'currency' | 'availability'>) => ({
    host,
    url,
    price: isDoubted ? null : price,
    currency,
    availability,
    notRanked: isDoubted ? ('quarantined' as const) : null,
    name,
    condition,
    taxIncluded,
    id,
    variantId,
    scrapedAt,
  });
  const product = { groupId, url, name };
  if (variants.length === 0) {
    const { sku, gtin, mpn, price, lowPrice, highPrice } = record;
    const isFromPrice = variantId === null && price === lowPrice && highPrice !== null && highPrice !== lowPrice;
    return [{ shown: shown(record), product, isFromPrice, sku, gtin, mpn, ownUrls: [url] }];
  }

  const sharedGtin = variants.some(({ gtin }) => gtin === record.gtin) ? null : record.gtin;
  const sharedMpn = variants.some(({ mpn }) => mpn === record.mpn) ? null : record.mpn;
  // Many shops use the maker's part numbers as their SKUs.
  const skusAreMpns = record.mpn !== null && variants.some(({ sku }) => sku === record.mpn);
  const urlSelectsVariant = id !== groupId;
  return variants.map((variant) => {
    const options = Object.values(variant.options).join(', ');
    return {
      shown: {
        ...shown(variant),
        url: variant.url ?? url,
        name: options && name ? `${name} (${options})` : (variant.name ?? name),
        variantId: variant.id,
      },
      product,
      isFromPrice: false,
      sku: variant.sku,
      gtin: variant.gtin ?? sharedGtin,
      mpn: variant.mpn ?? (skusAreMpns ? variant.sku : sharedMpn),
      ownUrls: [variant.url ?? [], urlSelectsVariant && variant.id === variantId ? url : []].flat(),
    };
  });
}
