import { AVAILABILITIES, type Availability } from '../model/fields.js';
import type { PhraseMatch, PhraseTable } from './phrase-table.js';
import { gapBefore, type Tokens, ZERO } from './tokens.js';
import { buildTable, tableOf, tokensOf } from './wording.js';

export type ButtonWording = 'buy' | 'preorder' | 'sold-out' | 'notify';

/** schema.org's names, and what feeds and shop platforms use for them, in lower case without punctuation. */
const CODES = new Map<string, Availability>([
  ...AVAILABILITIES.map((name) => [name.toLowerCase(), name] as const),
  ...codesFor('InStock', 'true yes y in available availablefororder orderable sellable purchasable buyable onstock'),
  ...codesFor(
    'OutOfStock',
    'false no n out oos soldout outstock nostock notinstock unavailable notavailable notorderable outofstockonline temporarilyoutofstock temporarilyunavailable comingsoon',
  ),
  ...codesFor('PreOrder', 'preorderable availableforpreorder'),
  ...codesFor('BackOrder', 'onbackorder backordered backorderable availableonbackorder'),
  ...codesFor('LimitedAvailability', 'limited limitedstock lowstock low lowinstock fewleft lastremainingitems'),
  ...codesFor('Discontinued', 'eol endoflife'),
]);

const STOCK_OF_TOPIC = {
  notStock: null,
  discontinued: 'Discontinued',
  outOfStock: 'OutOfStock',
  unavailable: 'OutOfStock',
  preOrder: 'PreOrder',
  backOrder: 'BackOrder',
  madeToOrder: 'MadeToOrder',
  inStoreOnly: 'InStoreOnly',
  limited: 'LimitedAvailability',
  inStock: 'InStock',
  available: 'InStock',
} as const satisfies Record<string, Availability | null>;
type StockTopic = keyof typeof STOCK_OF_TOPIC;
type StockMatch = PhraseMatch<StockTopic>;

const LONGEST_NOTICE = 300;
const LONGEST_BUTTON = 80;
/** "Available" in a long text is usually about something else. "Not available" is accepted in a longer one. */
const LONGEST_LOOSE_NOTICE = { InStock: 45, OutOfStock: 120 };
const NEGATION_REACH = 3;
const CONDITION_REACH = 7;
const CLAUSE_BREAK = /[.,;!?|()•·–—。、，！]|\s-\s/;

let stockTable: PhraseTable<StockTopic> | undefined;

function codesFor(availability: Availability, codes: string): (readonly [string, Availability])[] {
  return codes.split(' ').map((code) => [code, availability]);
}

export function isUnavailable(availability: Availability | null): boolean {
  return availability === 'OutOfStock' || availability === 'Discontinued';
}

/** A value from markup or state: a schema.org address or name, a platform's code, a count, or plain wording. */
export function parseAvailability(raw: string | boolean): Availability | null {
  if (typeof raw === 'boolean') return raw ? 'InStock' : 'OutOfStock';
  if (raw.length > LONGEST_NOTICE) return null;
  const name = raw.trim().replace(/^(?:\S*schema\.org[/#]+|https?:\S*[/#](?=\w)|schema:)/i, '');
  if (/^\d+$/.test(name)) return /[1-9]/.test(name) ? 'InStock' : 'OutOfStock';
  if (/\{[{%]|\$\{/.test(name)) return null;
  const code = CODES.get(name.toLowerCase().replace(/[\s_/-]+/g, ''));
  return code ?? readStockWording(name.replace(/([a-z])([A-Z])/g, '$1 $2'));
}

/** What a short visible text says about stock, in any language. The first statement counts. */
export function readStockWording(text: string): Availability | null {
  if (text.length > LONGEST_NOTICE) return null;
  stockTable ??= buildTable(Object.keys(STOCK_OF_TOPIC) as StockTopic[]);
  const tokens = tokensOf(text);
  let match = stockTable.find(tokens);
  while (match) {
    const next = stockTable.find(tokens, match.to);
    const stock = yieldsTo(tokens, match, next) ? null : readStatement(tokens, match);
    if (stock) return stock;
    match = next;
  }
  return null;
}

/** What a button's label offers. */
export function readButtonWording(text: string): ButtonWording | null {
  if (text.length > LONGEST_BUTTON) return null;
  const tokens = tokensOf(text);
  if (tableOf('notify').find(tokens)) return 'notify';
  const stock = readStockWording(text);
  if (isUnavailable(stock)) return 'sold-out';
  if (stock === 'PreOrder') return 'preorder';
  return tableOf('buy').find(tokens) && !tableOf('notBuy').find(tokens) ? 'buy' : null;
}

/** "Available: sold out" and "available to pre-order" are settled by their second phrase. */
function yieldsTo(tokens: Tokens, match: StockMatch, next: StockMatch | null): boolean {
  if (!next || STOCK_OF_TOPIC[match.meaning] !== 'InStock' || next.meaning === 'notStock') return false;
  if (next.from === match.to && /[:：]/.test(gapBefore(tokens, next.from))) return true;
  const isClose = next.from - match.to <= 2 && clauseStart(tokens, next.from, NEGATION_REACH) < match.to;
  return match.meaning === 'available' && isClose && !isNegated(tokens, match);
}

function readStatement(tokens: Tokens, match: StockMatch): Availability | null {
  const stated = STOCK_OF_TOPIC[match.meaning];
  if (!stated || isConditional(tokens, match)) return null;
  const isInStock = stated === 'InStock' || stated === 'LimitedAvailability';
  let stock: Availability = stated;
  if (isNegated(tokens, match)) {
    if (!isInStock) return null;
    stock = 'OutOfStock';
  } else if (isInStock && isDenied(tokens, match)) stock = 'OutOfStock';
  if (match.meaning !== 'available' && match.meaning !== 'unavailable') return stock;
  const longest = stock === 'InStock' ? LONGEST_LOOSE_NOTICE.InStock : LONGEST_LOOSE_NOTICE.OutOfStock;
  return tokens.text.length > longest || tableOf('otherSubject').find(tokens, 0, match.languages) ? null : stock;
}

/** Whether the phrase is a condition or a question, as in "Tell me when it is in stock" and "Sold out?". */
function isConditional(tokens: Tokens, { from, to, languages }: StockMatch): boolean {
  if (/^\s?[?？]/.test(gapBefore(tokens, to))) return true;
  const condition = tableOf('conditional').find(tokens, clauseStart(tokens, from, CONDITION_REACH), languages);
  return condition !== null && condition.to <= from;
}

/** A negation counts only in the phrase's own language, since "nu" is "not" in Romanian and "now" in Dutch. */
function isNegated(tokens: Tokens, { from, languages }: StockMatch): boolean {
  if (/[:：]/.test(gapBefore(tokens, from))) return false;
  const negation = tableOf('negation').find(tokens, clauseStart(tokens, from, NEGATION_REACH), languages);
  return negation !== null && negation.to <= from;
}

/**
 * Whether a zero or a following negation denies the phrase, as in "0 in stock", "In stock: 0", "Auf Lager: nein" and
 * "mevcut değil".
 */
function isDenied(tokens: Tokens, { from, to, languages }: StockMatch): boolean {
  const { words } = tokens;
  if (words[from - 1] === ZERO && !/\S/.test(gapBefore(tokens, from)) && !/[$£€¥]/.test(gapBefore(tokens, from - 1))) {
    return true;
  }
  if (words[to] === ZERO) return to + 2 >= words.length && !/[-–$£€¥]/.test(tokens.text.slice(tokens.ends[to - 1]));
  return tableOf('negation').matchAt(tokens, to, languages)?.to === words.length;
}

/** The first word of the clause, looking back at most `reach` words. */
function clauseStart(tokens: Tokens, index: number, reach: number): number {
  let start = index;
  while (start > 0 && index - start < reach && !CLAUSE_BREAK.test(gapBefore(tokens, start))) start--;
  return start;
}
