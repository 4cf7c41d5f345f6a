import {
  identifiersOf,
  identityOfRecord,
  ownIdentifiersOf,
  type ProductIdentity,
} from '../../identity/same-product.js';
import { hostOf, isProductOutcome, type OutcomeName, type PageOutcome, type PageRequest } from '../../model/outcome.js';
import type { ProductExtraction, ProductRecord, Variant } from '../../model/record.js';
import { comparableText } from '../../values/text.js';
import type { KnownOffer, Recall } from '../state/stored-shop.js';

/** What a product page gave, before or after its price was checked against the known one. */
export interface ProductPage {
  record: ProductRecord;
  rows: readonly ProductExtraction[];
  variantUrls: readonly string[];
}

export interface SeenOffer extends KnownOffer {
  isSelected: boolean;
  /** When false, the offer is known to exist, but its price and stock are not to be used. */
  isAccepted: boolean;
}

export interface SeenProduct extends ProductIdentity {
  groupId: string;
  offers: SeenOffer[];
  recall: Recall | null;
  /** Whether its price was quarantined for moving past `maxPriceRatio`. */
  jumped: boolean;
}

/** What the catalogue needs of a page's outcome. A change to it needs a new version of the `journal` format. */
export interface Observation extends PageRequest {
  outcome: OutcomeName;
  host: string;
  at: string;
  loadedUrl: string | null;
  duplicateOf: string | null;
  /** The title of a page that was read and is not a product. */
  pageTitle?: string;
  /** The server answered 304. */
  notModified?: boolean;
  product: SeenProduct | null;
}

export interface ProductObservation extends Observation {
  loadedUrl: string;
  product: SeenProduct;
}

export function observe(page: PageOutcome, recall: Recall | null): Observation {
  const { url, inputUrl, userData, outcome } = page;
  const common = { url, inputUrl, userData, outcome, host: hostOf(page), at: new Date().toISOString() };
  if (!isProductOutcome(page)) {
    const { loadedUrl, duplicateOf = null, pageTitle } = page;
    return { ...common, loadedUrl, duplicateOf, pageTitle, product: null };
  }
  const { record, priceJump, notModified } = page;
  const product = {
    ...identityOfRecord(record),
    groupId: record.groupId,
    offers: seenOffersOf(page),
    recall,
    jumped: !!priceJump,
  };
  return { ...common, loadedUrl: record.url, duplicateOf: null, notModified, product };
}

export function isAccepted({ offers }: SeenProduct): boolean {
  return offers.some((offer) => offer.isAccepted);
}

/** The same offers whether variants are nested or rows, so that switching between the two changes nothing. */
export function seenOffersOf({ record, rows, variantUrls }: ProductPage): SeenOffer[] {
  const origin = record.readFrom === 'page' ? {} : { readFrom: record.readFrom };
  if (record.variants.length === 0) {
    const { id, name, url, price, currency, availability } = record;
    const offer = { variantId: null, rowId: id, name, url, price, currency, availability, source: null, ...origin };
    return [
      { ...offer, marks: ownIdentifiersOf(record), isSelected: true, isAccepted: rows[0]?.status === 'accepted' },
    ];
  }
  const rowByVariant = new Map(rows.map((row) => [row.record.variantId, row]));
  const pricedElsewhere = new Set(variantUrls);
  return record.variants.map((variant) => {
    const { id, price, currency, availability, source, selected, url } = variant;
    const row = rowByVariant.get(id) ?? rows[0];
    return {
      variantId: id,
      rowId: row?.record.id ?? record.id,
      name: variantNameOf(variant, record.name),
      url: url ?? record.url,
      price,
      currency,
      availability,
      source,
      ...origin,
      marks: [...identifiersOf(variant), ...optionsMark(variant)],
      isSelected: selected,
      isAccepted: row?.status === 'accepted' && !(price === null && url !== null && pricedElsewhere.has(url)),
    };
  });
}

function optionsMark({ options }: Variant): string[] {
  const values = Object.values(options).map(comparableText).sort();
  return values.length === 0 ? [] : [`options:${values.join('/')}`];
}

function variantNameOf({ name, options }: Variant, productName: string | null): string | null {
  if (name && (!productName || name.includes(productName))) return name;
  const detail = Object.values(options).join(', ') || name;
  return detail && productName ? `${productName} (${detail})` : productName || detail;
}
