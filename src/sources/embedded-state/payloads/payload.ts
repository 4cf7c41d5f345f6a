import type { Element } from 'domhandler';
import { anyOf, PRICE_WORDS } from '../../../values/code-words.js';

/** One piece of data that the page carries. */
export interface Payload {
  /** What the page calls it: a variable, a script's id, an attribute, or a call with its text arguments. */
  label: string;
  value: unknown;
  element: Element;
  /** Its objects refer to each other, so it may hold cycles and its depth says nothing of its size. */
  isGraph: boolean;
}

export type LabelledValue = Pick<Payload, 'label' | 'value'> & { isGraph?: boolean };

/** A quick filter: data without one of these words is never parsed. */
export const MONEY_WORD = new RegExp(anyOf(PRICE_WORDS, 'totalvalue', 'content_ids'), 'i');
