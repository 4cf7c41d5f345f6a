import { Decimal } from 'decimal.js';
import { z } from 'zod';
import { OTHER_PRICE_KINDS } from '../../src/model/field-values.js';
import { AVAILABILITIES, FIELDS, SOURCES } from '../../src/model/fields.js';

const text = z.string().min(1).nullable();
const amount = z
  .string()
  .regex(/^(?=.*[1-9])\d+(\.\d+)?$/)
  .nullable();
const currency = z
  .string()
  .regex(/^[A-Z]{3}$/)
  .nullable();
const address = z.string().refine((url) => /^https?:\/\//.test(url) && URL.canParse(url), 'not an http(s) address');
const availability = z.enum(AVAILABILITIES).nullable();
const gtin = z
  .string()
  .regex(/^(\d{8}|\d{13}|[1-9]\d{13})$/)
  .nullable();
const share = z.number().min(0).max(1);

/** What docs/output.md promises of an accepted record, written apart from the product's own validation. */
export const acceptedRecordSchema = z
  .object({
    id: z.string().min(1),
    groupId: z.string().min(1),
    url: address,
    canonicalUrl: address.nullable(),
    host: z.string().min(1),
    name: z.string().min(1),
    ...{ description: text, brand: text, sku: text, productId: text, mpn: text, condition: text, seller: text },
    ...{ price: amount, regularPrice: amount, lowPrice: amount, highPrice: amount, currency, availability, gtin },
    breadcrumbs: z.array(z.string().min(1)),
    priceMinor: z.int().positive().nullable(),
    taxIncluded: z.boolean().nullable(),
    skuKind: z.enum(['sku', 'product-id']).nullable(),
    image: address.nullable(),
    images: z.array(address),
    rating: z.number().min(0).max(5).nullable(),
    reviewCount: z.int().min(0).nullable(),
    specifications: z.array(z.object({ name: z.string().min(1).max(100), value: z.string().min(1) })).max(200),
    features: z.array(z.string().min(1)).max(50),
    ...{ color: text, size: text, material: text, category: text, unitPrice: amount, unitPricePer: text },
    shippingPrice: z
      .string()
      .regex(/^\d+(\.\d+)?$/)
      .nullable(),
    stockQuantity: z.int().min(0).nullable(),
    otherPrices: z.array(z.object({ kind: z.enum(OTHER_PRICE_KINDS), price: amount.unwrap(), label: z.string() })),
    variants: z.array(
      z.object({
        ...{ sku: text, name: text, gtin, price: amount, regularPrice: amount, currency, availability },
        id: z.string().min(1),
        options: z.record(z.string(), z.string()),
        url: address.nullable(),
        image: address.nullable(),
        selected: z.boolean(),
        source: z.enum(SOURCES),
      }),
    ),
    fieldSources: z.record(z.enum(FIELDS), z.enum([...SOURCES, 'none'])),
    fieldConfidence: z.record(z.enum(FIELDS), share),
    structuredCoverage: share,
    softConflicts: z.array(z.string()),
    personalData: z.array(z.string()),
    reviewReason: z.null(),
    conflicts: z.array(z.never()),
  })
  .refine(
    ({ price, currency, availability }) => (price ? currency : /OutOfStock|Discontinued/.test(availability ?? '')),
    'a price needs a currency, and only an unavailable product may lack a price',
  )
  .refine(
    (record) => [record, ...record.variants].every(({ price, regularPrice }) => isBelow(price, regularPrice)),
    'regularPrice must be above price',
  )
  .refine(({ lowPrice, highPrice }) => lowPrice === highPrice || isBelow(lowPrice, highPrice), 'the range is reversed')
  .refine(({ sku, skuKind }) => (sku === null) === (skuKind === null), 'sku and skuKind go together')
  .refine(({ variants }) => new Set(variants.map(({ id }) => id)).size === variants.length, 'variant ids repeat')
  .refine(({ variants }) => variants.filter(({ selected }) => selected).length <= 1, 'several variants are selected');

function isBelow(low: string | null, high: string | null): boolean {
  return low === null || high === null || new Decimal(low).lt(high);
}
