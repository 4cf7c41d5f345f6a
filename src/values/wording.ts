import { LANGUAGES } from './languages/index.js';
import type { Language, Topic } from './languages/language.js';
import { type PhraseMatch, PhraseTable } from './phrase-table.js';
import { type Tokens, tokenise } from './tokens.js';

export type { Topic };

/** Phrases that hold a phrase of the topic and say the opposite: "not including VAT". */
const OPPOSITES: Partial<Record<Topic, Topic>> = { taxIncluded: 'taxExcluded' };

const tables = new Map<Topic, PhraseTable<Topic>>();
const TOKENISED_TEXTS_KEPT = 5_000;
const tokensByText = new Map<string, Tokens>();

/** Where the text first has a phrase of the topic, in any language. */
export function findWording(text: string, topic: Topic): { start: number; end: number } | null {
  const tokens = tokensOf(text);
  const match = findTopic(tokens, topic);
  return match && { start: tokens.starts[match.from] ?? 0, end: tokens.ends[match.to - 1] ?? 0 };
}

export function hasWording(text: string, topic: Topic): boolean {
  return findTopic(tokensOf(text), topic) !== null;
}

/** Whether the text is one phrase of the topic and nothing else. */
export function isOnlyWording(text: string, topic: Topic): boolean {
  if (!tableOf(topic).mayOpen(text)) return false;
  const tokens = tokensOf(text);
  return tableOf(topic).matchAt(tokens, 0)?.to === tokens.words.length;
}

function findTopic(tokens: Tokens, topic: Topic): PhraseMatch<Topic> | null {
  const table = tableOf(topic);
  let match = table.find(tokens);
  while (match && match.meaning !== topic) match = table.find(tokens, match.to);
  return match;
}

/** Many readers ask about each text of a page, and pages repeat their labels, so the tokens are remembered. */
export function tokensOf(text: string): Tokens {
  let tokens = tokensByText.get(text);
  if (!tokens) {
    if (tokensByText.size >= TOKENISED_TEXTS_KEPT) forgetTokens();
    tokens = tokenise(text);
    tokensByText.set(text, tokens);
  }
  return tokens;
}

/** Remembered texts are slices of their page, and would keep it in memory. */
export function forgetTokens(): void {
  tokensByText.clear();
}

/** One table of several topics. Where two have the same phrase, the earlier topic wins. */
export function buildTable<Key extends keyof Language>(topics: readonly Key[]): PhraseTable<Key> {
  const table = new PhraseTable<Key>();
  for (const topic of topics) for (const language of LANGUAGES) table.add(language[topic] ?? '', topic, language);
  return table;
}

/** Built on first use, which keeps the import cheap. */
export function tableOf(topic: Topic): PhraseTable<Topic> {
  let table = tables.get(topic);
  if (!table) {
    const opposite = OPPOSITES[topic];
    table = buildTable(opposite ? [topic, opposite] : [topic]);
    tables.set(topic, table);
  }
  return table;
}
