import { z } from '@hono/zod-openapi';
import { blankRecord, byField } from '../model/blank-record.js';
import { jsonSchemaOf, listSchemaOf, objectSchemaOf, TEXT, TEXT_OR_NULL } from '../model/field-schema.js';
import { AVAILABILITIES, SOURCES } from '../model/fields.js';
import { REVIEW_CODES } from '../model/review-code.js';
import { STATUS_OF_ERROR } from './service-error.js';

const LONGEST_URL = 4_096;
const NEEDS_URL = "Give the page's whole http or https address, percent-encoded.";

/** The query of a page's route. It both validates a call and describes it in the OpenAPI document. */
export const pageQuery = z.strictObject(
  {
    url: z
      .url({ protocol: /^https?$/, error: NEEDS_URL })
      .max(LONGEST_URL, `It may have at most ${LONGEST_URL} characters.`)
      .openapi({ description: "The page's address.", example: 'https://shop.example/products/kettle' }),
    token: z.string().optional().openapi({ description: "Apify takes a caller's token here too. It is not read." }),
  },
  // In `?url=https://shop.example/item?id=5&colour=red`, the colour would be lost and another variant read.
  { error: 'The only parameter is "url". Percent-encode it, so that its own "&" stays part of it.' },
);

const AVAILABILITY = { enum: [...AVAILABILITIES, null] };
const OPTIONS = { type: 'object', additionalProperties: TEXT };
const textsOrNull = (...keys: string[]): object => Object.fromEntries(keys.map((key) => [key, TEXT_OR_NULL]));
export const referenceTo = (name: string): { $ref: string } => ({ $ref: `#/components/schemas/${name}` });

const VARIANT = objectSchemaOf(
  {
    id: TEXT,
    ...textsOrNull('sku', 'gtin', 'name', 'price', 'regularPrice', 'currency', 'url', 'image'),
    options: OPTIONS,
    availability: AVAILABILITY,
    selected: { type: 'boolean' },
    source: { enum: SOURCES },
  },
  { mpn: TEXT },
);

const RECORD_KEYS = {
  id: TEXT,
  groupId: TEXT,
  url: TEXT,
  host: TEXT,
  ...byField(jsonSchemaOf),
  ...textsOrNull(
    'canonicalUrl',
    'skuKind',
    'variantId',
    'reviewReason',
    'settledBy',
    'runId',
    'scrapedAt',
    'loadedWith',
    'inputUrl',
  ),
  priceMinor: { type: ['integer', 'null'] },
  variants: listSchemaOf(VARIANT),
  options: OPTIONS,
  fieldSources: { type: 'object', additionalProperties: { enum: [...SOURCES, 'none'] } },
  fieldConfidence: { type: 'object', additionalProperties: { type: 'number' } },
  structuredCoverage: { type: 'number' },
  softConflicts: listSchemaOf(TEXT),
  overrides: listSchemaOf({ type: 'object' }),
  personalData: listSchemaOf(TEXT),
  reviewCode: { enum: [...REVIEW_CODES, null] },
  conflicts: listSchemaOf(objectSchemaOf({ field: TEXT, candidates: listSchemaOf({ type: 'object' }) })),
  readFrom: TEXT,
  variantsTruncated: { type: 'boolean' },
  userData: { type: ['object', 'null'] },
  alsoListedAs: listSchemaOf({ type: 'object' }),
};

/** The answers' JSON schemas. The record's fields come from the table of fields. */
export const ANSWER_SCHEMAS = {
  ProductRecord: { type: 'object', properties: RECORD_KEYS, required: Object.keys(blankRecord()) },
  Extraction: {
    oneOf: [
      objectSchemaOf({ status: { enum: ['accepted', 'quarantined'] }, record: referenceTo('ProductRecord') }),
      objectSchemaOf({ status: { const: 'not-a-product' }, reason: TEXT, pageKind: TEXT }),
    ],
  },
  Listing: objectSchemaOf({
    products: listSchemaOf(
      objectSchemaOf({
        url: TEXT,
        ...textsOrNull('name', 'price', 'regularPrice', 'currency', 'image'),
        availability: AVAILABILITY,
      }),
    ),
    nextPageUrl: TEXT_OR_NULL,
  }),
  Health: objectSchemaOf({ status: { const: 'ok' } }),
  Error: objectSchemaOf({ error: objectSchemaOf({ code: { enum: Object.keys(STATUS_OF_ERROR) }, message: TEXT }) }),
};
