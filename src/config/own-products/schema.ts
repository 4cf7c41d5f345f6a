import { z } from 'zod';
import { checkedString, closedObject } from '../schema-parts.js';
import { checkCurrency } from '../setting-checks.js';
import { checkStartUrl, type StartUrl } from '../start-url.js';
import { checkOwnPrice } from './cells.js';

export const MOST_OWN_PRODUCTS = 500_000;

/** Spreadsheets and databases export codes as numbers. */
const codeSchema = z.union([z.string().trim().min(1), z.number().transform(String)], 'Must be text in quotes.');

const ownProductSchema = closedObject({
  sku: codeSchema,
  name: z.string().optional(),
  gtin: codeSchema.optional(),
  brand: z.string().optional(),
  mpn: codeSchema.optional(),
  price: z.union(
    [
      checkedString(checkOwnPrice),
      z
        .number()
        .transform(String)
        .pipe(checkedString((text) => checkOwnPrice(text, '.'))),
    ],
    'Must be an amount, such as 49.9 or "49.90".',
  ),
  currency: checkedString(checkCurrency).optional(),
  taxIncluded: z.boolean().optional(),
  urls: z.array(checkedString(checkStartUrl)).optional(),
});

/** One of the user's own products. `urls` are the pages on which rivals sell it. */
export type OwnProduct = z.output<typeof ownProductSchema>;

export const ownProductsSchema = z
  .array(ownProductSchema)
  .max(MOST_OWN_PRODUCTS)
  .superRefine((products, context) => {
    const seen = new Set<string>();
    products.forEach(({ sku }, index) => {
      const message = 'An earlier product has this SKU. Give one product all of its rivals in "urls".';
      if (seen.has(sku)) context.addIssue({ code: 'custom', path: [index, 'sku'], message });
      seen.add(sku);
    });
  });

/** The rivals' pages that are not among the start URLs yet. */
export function unlistedRivalUrls(startUrls: readonly StartUrl[], products: readonly OwnProduct[]): string[] {
  const rivalUrls = new Set(products.flatMap(({ urls }) => urls ?? []));
  for (const start of startUrls) {
    if (typeof start === 'string') rivalUrls.delete(start);
    else if ('url' in start) rivalUrls.delete(start.url);
  }
  return [...rivalUrls];
}
