import type { FieldType } from './field-table.js';
import { OTHER_PRICE_KINDS } from './field-values.js';
import { type Field, fieldRow } from './fields.js';

export const TEXT = { type: 'string' };
export const TEXT_OR_NULL = { type: ['string', 'null'] };

export function listSchemaOf(items: object): object {
  return { type: 'array', items };
}

export function objectSchemaOf(required: object, optional: object = {}): object {
  return { type: 'object', properties: { ...required, ...optional }, required: Object.keys(required) };
}

const SCHEMA_OF_TYPE: Partial<Record<FieldType, object>> = {
  texts: listSchemaOf(TEXT),
  images: listSchemaOf(TEXT),
  flag: { type: ['boolean', 'null'] },
  rating: { type: ['number', 'null'] },
  count: { type: ['integer', 'null'] },
  pairs: listSchemaOf(objectSchemaOf({ name: TEXT, value: TEXT })),
  'labelled-prices': listSchemaOf(
    objectSchemaOf({ kind: { ...TEXT, enum: OTHER_PRICE_KINDS }, price: TEXT, label: TEXT }),
  ),
  'named-values': { type: 'object', additionalProperties: TEXT_OR_NULL },
};

/** A field's JSON schema, as the dataset's schema has it. */
export function jsonSchemaOf(field: Field): object {
  const { type, meaning } = fieldRow(field);
  return { ...(SCHEMA_OF_TYPE[type] ?? TEXT_OR_NULL), description: meaning };
}
