import { productIdOf, variantRowIdOf } from '../identity/product-id.js';
import { blankRecord } from '../model/blank-record.js';
import type { Evidence } from '../model/evidence.js';
import { FIELDS, FREE_TEXT_FIELDS } from '../model/fields.js';
import type { Card } from '../model/listing.js';
import type { ProductSummary, SummaryOffer, SummaryVariant } from '../model/product-summary.js';
import type { ProductRecord, Variant } from '../model/record.js';
import { RELIABILITY } from '../resolve/record/confidence.js';
import { isUnavailable } from '../values/availability.js';
import { isCurrencyCode } from '../values/currency.js';
import { compareAmounts, formatAmount, toMinorUnits } from '../values/money.js';
import { screenPersonalData } from '../values/personal-data.js';
import { type Conventions, leadVariantOf } from './conventions.js';

export interface RecordSettings {
  variants: 'nested' | 'rows' | 'off';
  personalData: 'redact' | 'flag';
}

export interface SummaryReading {
  record: ProductRecord;
  /** The record, or a row for each variant under `variants: rows`. */
  rows: ProductRecord[];
  evidence: Evidence;
}

export function summaryOfCard({ image, priceGap: _, ...card }: Card): ProductSummary {
  return { ...card, source: 'card', sku: null, images: image ? [image] : [], variants: [] };
}

/** Whether a summary can stand for its page: it has a name, and a price for the product or for each of its variants. */
export function isClear({ name, price, currency, variants, source }: ProductSummary): boolean {
  const isPriced = variants.length > 0 ? variants.every((variant) => variant.price && variant.id) : price !== null;
  return name !== null && isPriced && (currency === null ? source === 'feed' : isCurrencyCode(currency));
}

/** The record that the product's page would give, as far as a clear summary can tell. Other fields are empty. */
export function readSummary(
  summary: ProductSummary,
  conventions: Conventions,
  settings: RecordSettings,
): SummaryReading {
  const { source, variants, name } = summary;
  const url = new URL(summary.url);
  const currency = summary.currency ?? conventions.currency;
  const lead = leadVariantOf(variants, conventions.lead);
  const selected = conventions.lead === 'default' && lead?.isDefault ? lead : undefined;
  const id = productIdOf(conventions.canonicalOf(url), { name });
  const prices = variants.map(({ price }) => price as string).sort(compareAmounts);
  const format = (amount: string | null | undefined): string | null => (amount ? formatAmount(amount, currency) : null);
  const offerOf = ({ price, regularPrice, availability, sku }: SummaryOffer): Partial<ProductRecord> => ({
    price: format(price),
    priceMinor: price ? toMinorUnits(price, currency) : null,
    regularPrice: format(regularPrice),
    availability,
    sku: sku ?? summary.sku ?? summary.productId ?? null,
    skuKind: (sku ?? summary.sku) ? 'sku' : summary.productId ? 'product-id' : null,
  });
  // With no variant chosen, the product is in stock if any variant is.
  const stock = (selected ?? variants.find(({ availability }) => !isUnavailable(availability)) ?? lead ?? summary)
    .availability;
  const record: ProductRecord = {
    ...blankRecord(),
    id,
    groupId: conventions.groupIdOf(summary, id),
    url: url.href,
    host: url.host,
    name,
    description: summary.description ?? null,
    brand: summary.brand ?? null,
    category: summary.category ?? null,
    productId: summary.productId ?? null,
    rating: summary.rating ?? null,
    reviewCount: summary.reviewCount ?? null,
    ...offerOf({ ...(lead ?? summary), availability: stock, sku: selected?.sku ?? summary.sku ?? lead?.sku ?? null }),
    currency,
    lowPrice: format(prices[0]),
    highPrice: format(prices.at(-1)),
    image: summary.images[0] ?? null,
    images: summary.images,
    variantId: selected?.id ?? null,
    options: selected?.options ?? {},
    readFrom: source,
  };
  screenRecord(record, settings.personalData === 'redact');
  const nestedOf = (variant: SummaryVariant): Variant => ({
    id: variant.id,
    sku: variant.sku,
    gtin: null,
    name: variant.name,
    options: variant.options,
    price: format(variant.price),
    regularPrice: format(variant.regularPrice),
    currency,
    availability: variant.availability,
    url: variant.url,
    image: variant.image,
    selected: variant === selected,
    source,
  });
  const rowOf = (variant: SummaryVariant): ProductRecord => ({
    ...record,
    ...offerOf(variant),
    id: variantRowIdOf(id, variant.id),
    url: variant.url ?? record.url,
    image: variant.image ?? record.image,
    variantId: variant.id,
    options: variant.options,
  });
  const whole = withSources({ ...record, variants: settings.variants === 'off' ? [] : variants.map(nestedOf) });
  const rows = settings.variants === 'rows' ? variants.map((variant) => withSources(rowOf(variant))) : [];
  return { record: whole, rows: rows.length > 0 ? rows : [whole], evidence: evidenceOf(whole, source) };
}

function screenRecord(record: ProductRecord, redacts: boolean): void {
  for (const field of ['name', 'description', 'brand', 'category'] as const) {
    const text = record[field];
    const screening = text && FREE_TEXT_FIELDS.has(field) ? screenPersonalData(field, text) : null;
    if (!screening?.found) continue;
    record.personalData.push(field);
    if (redacts) record[field] = screening.redacted;
  }
}

function withSources(record: ProductRecord): ProductRecord {
  const source = record.readFrom as ProductSummary['source'];
  const [fieldSources, fieldConfidence] = [{ ...record.fieldSources }, { ...record.fieldConfidence }];
  for (const field of FIELDS) {
    const value = record[field];
    if (value === null || (typeof value === 'object' && Object.keys(value).length === 0)) continue;
    fieldSources[field] = source;
    fieldConfidence[field] = RELIABILITY[source];
  }
  return { ...record, fieldSources, fieldConfidence };
}

function evidenceOf({ fieldSources, price, variants }: ProductRecord, source: ProductSummary['source']): Evidence {
  const filled = FIELDS.filter((field) => fieldSources[field] === source);
  return {
    supporters: Object.fromEntries(filled.map((field) => [field, [source]])),
    selectors: {},
    priceCandidates: price ? [{ value: price, raw: price, source, location: source, score: RELIABILITY[source] }] : [],
    variantPriceSupporters: Object.fromEntries(variants.map(({ id }) => [id, [source]])),
  };
}
