import type { Field } from '../../model/fields.js';
import type { ProductRecord } from '../../model/record.js';
import type { ReviewCode } from '../../model/review-code.js';
import { isUnavailable } from '../../values/availability.js';
import { isCurrencyCode } from '../../values/currency.js';
import type { Decision } from '../decide.js';
import type { Decisions } from '../resolve-product.js';

/** Scripts in which two or three characters make a whole name. */
const DENSE_SCRIPT = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Script=Thai}]/u;
const SHORT_NAME = /^.{0,3}$/su;
const POSITIVE_AMOUNT = /^(?=.*[1-9])\d+(\.\d+)?$/;

export interface Fault {
  field: Field;
  code: Extract<ReviewCode, `no-${string}` | `invalid-${string}` | 'short-name'>;
  detail?: string;
}

/** The first reason why the assembled record cannot be delivered. An unavailable product needs no price. */
export function findFault({ price, availability, name }: ProductRecord, decisions: Decisions): Fault | undefined {
  if (price !== null || !isUnavailable(availability)) {
    const currency = decisions.currency.winner?.value as string | undefined;
    if (price === null) return { field: 'price', code: 'no-price' };
    if (!POSITIVE_AMOUNT.test(price)) return { field: 'price', code: 'invalid-price' };
    if (currency === undefined) return { field: 'currency', code: 'no-currency' };
    if (!isCurrencyCode(currency)) return { field: 'currency', code: 'invalid-currency', detail: currency };
  }
  if (name === null) return { field: 'name', code: 'no-name' };
  return SHORT_NAME.test(name) && !DENSE_SCRIPT.test(name) && !isConfirmed(decisions.name)
    ? { field: 'name', code: 'short-name' }
    : undefined;
}

/** "Cap" is a name when two sources give it or a site config rules on it. From one source it may be a stray word. */
function isConfirmed({ winner, ruling }: Decision): boolean {
  return ruling === 'trust' || (!!winner && (winner.sources.length > 1 || winner.sources.includes('selector')));
}
