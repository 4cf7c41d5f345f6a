import { z } from 'zod';
import type { Field } from '../../model/fields.js';
import type { ProductRecord } from '../../model/record.js';
import { isUnavailable } from '../../values/availability.js';
import { isCurrencyCode } from '../../values/currency.js';

/** Scripts in which two or three characters make a whole name. */
const DENSE_SCRIPT = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Script=Thai}]/u;

const nameSchema = z
  .string('the page gives no name')
  .refine(
    (name) => [...name.slice(0, 10)].length > 3 || DENSE_SCRIPT.test(name),
    'the name has three characters or fewer',
  );

const pricedSchema = z.object({
  price: z
    .string('the product shows no price, and is not marked as unavailable')
    .regex(/^(?=.*[1-9])\d+(\.\d+)?$/, 'the price is not a positive amount'),
  currency: z.string('nothing on the page says which currency the price is in').refine(isCurrencyCode, {
    error: ({ input }) => `the currency "${input}" is not an ISO 4217 code, and nothing on the page settles it`,
  }),
  name: nameSchema,
});
const unavailableSchema = z.object({ name: nameSchema });

export interface Fault {
  field: Field;
  message: string;
}

/** The first reason why the assembled record cannot be delivered. */
export function findFault(record: ProductRecord): Fault | undefined {
  const schema = record.price === null && isUnavailable(record.availability) ? unavailableSchema : pricedSchema;
  const issue = schema.safeParse(record).error?.issues[0];
  return issue && { field: issue.path[0] as Field, message: issue.message };
}
