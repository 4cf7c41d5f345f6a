import { type FieldValues, toRecordValue } from './field-values.js';
import { FIELDS, type Field, fieldRow } from './fields.js';
import type { ProductRecord } from './record.js';
import { storedReviewCode } from './review-code.js';

export function byField<Value>(of: (field: Field) => Value): Record<Field, Value> {
  const values = {} as Record<Field, Value>;
  for (const field of FIELDS) values[field] = of(field);
  return values;
}

/** A record with every key, in order, and nothing in any of them. */
export function blankRecord(): ProductRecord {
  const fields: Record<string, unknown> = {};
  for (const field of FIELDS) {
    fields[field] = toRecordValue(field, undefined);
    const { companion } = fieldRow(field);
    if (companion) fields[companion] = null;
  }
  return {
    id: '',
    groupId: '',
    url: '',
    canonicalUrl: null,
    host: '',
    ...(fields as FieldValues & { priceMinor: null; skuKind: null }),
    variants: [],
    variantId: null,
    options: {},
    fieldSources: byField(() => 'none'),
    fieldConfidence: byField(() => 0),
    structuredCoverage: 0,
    softConflicts: [],
    overrides: [],
    personalData: [],
    reviewReason: null,
    reviewCode: null,
    conflicts: [],
    readFrom: 'page',
    variantsTruncated: false,
    settledBy: null,
    runId: null,
    scrapedAt: null,
    loadedWith: null,
    inputUrl: null,
    userData: null,
    alsoListedAs: [],
  };
}

/** A record that an earlier version stored, with the keys that were added since. */
export function withEveryKey(stored: ProductRecord): ProductRecord {
  const blank = blankRecord();
  return {
    ...blank,
    ...stored,
    reviewCode: storedReviewCode(stored),
    fieldSources: { ...blank.fieldSources, ...stored.fieldSources },
    fieldConfidence: { ...blank.fieldConfidence, ...stored.fieldConfidence },
  };
}
