import type { MoneyRole } from '../model/fields.js';
import { lookUpSign } from './currency.js';
import type { PhraseTable } from './phrase-table.js';
import { SOME_NUMBER, type Tokens, ZERO } from './tokens.js';
import { buildTable, hasWording, type Topic, tokensOf } from './wording.js';

/** Chinese, Japanese and Korean characters come after Thai in Unicode. */
const FIRST_THAI_CHARACTER = '\u0e00';

/** What a shopper must be or do to get a lower price. Where two topics share a phrase, the earlier wins. */
const ROLE_OF_CONDITION = {
  coupon: 'coupon',
  subscription: 'subscription',
  tradeIn: 'trade-in',
  cashback: 'cashback',
  multiBuy: 'tier',
  paymentMethod: 'payment-method',
  member: 'member',
} as const satisfies Partial<Record<Topic, MoneyRole>>;
type ConditionTopic = keyof typeof ROLE_OF_CONDITION;
export type ConditionRole = (typeof ROLE_OF_CONDITION)[ConditionTopic];

export const CONDITION_ROLES: ReadonlySet<MoneyRole | undefined> = new Set(Object.values(ROLE_OF_CONDITION));

/** Topics whose words stand beside an ordinary price without restricting it. */
// biome-ignore format: a list of names
const HARMLESS: Topic[] = [
  'priceLabel', 'selling', 'regular', 'from', 'each', 'unit', 'total', 'taxIncluded', 'taxExcluded', 'shipping', 'threshold',
  'free', 'saving', 'quantity', 'stockLabel', 'inStock', 'outOfStock', 'available', 'limited', 'buy', 'reviews', 'new', 'filler',
];
const LONGEST_FILLER_WORD = 3;
/** A character of Chinese, Japanese, Korean or Thai is a token, and about a third of a word. */
const WORD_PER_CHARACTER = 0.34;

let conditions: PhraseTable<ConditionTopic> | undefined;
let harmless: PhraseTable<Topic> | undefined;

/** The condition that the words put on a price, or `waived` when they say that it is the price without one. */
export function readCondition(words: string): ConditionRole | 'waived' | null {
  if (words === '') return null;
  conditions ??= buildTable(Object.keys(ROLE_OF_CONDITION) as ConditionTopic[]);
  const tokens = tokensOf(words);
  const match = conditions.find(tokens);
  if (!match) return null;
  if (match.meaning === 'multiBuy' && isForOnePiece(tokens, match)) return 'waived';
  // "Without VAT, for members" still names a condition.
  const isNegated = hasWording(words, 'without') && !hasWording(words, 'taxExcluded');
  return isNegated && match.meaning !== 'paymentMethod' ? 'waived' : ROLE_OF_CONDITION[match.meaning];
}

function isForOnePiece({ text, words, starts, ends }: Tokens, { from, to }: { from: number; to: number }): boolean {
  const at = words.findIndex((word, index) => index >= from && index < to && word === SOME_NUMBER);
  return at >= 0 && text.slice(starts[at], ends[at]) === '1';
}

/** About how many words of a label are neither harmless wording nor among the `expected` ones. */
export function countUnknownWords(label: string, expected: ReadonlySet<string>): number {
  if (!/\p{L}/u.test(label)) return 0;
  harmless ??= buildTable(HARMLESS);
  const tokens = tokensOf(label);
  let unknown = 0;
  for (let at = 0; at < tokens.words.length; at++) {
    const match = harmless.matchAt(tokens, at);
    const word = tokens.words[at] as string;
    if (match) at = match.to - 1;
    else if (word === SOME_NUMBER || word === ZERO || expected.has(word)) continue;
    else if (lookUpSign(label.slice(tokens.starts[at], tokens.ends[at]))) continue;
    else if (word.length > LONGEST_FILLER_WORD) unknown++;
    else if (word.length === LONGEST_FILLER_WORD || (word.length === 1 && word > FIRST_THAI_CHARACTER))
      unknown += WORD_PER_CHARACTER;
  }
  return unknown;
}
