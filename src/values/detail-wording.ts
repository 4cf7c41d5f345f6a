import { COLOR, MATERIAL, MEASURE, SIZE } from './detail-words/attributes.js';
import { MADE_BY, MODEL, REMAINING, UNIT_OF_SALE } from './detail-words/labels.js';
import { CATEGORY, NO_CATEGORY } from './detail-words/navigation.js';
import { FEATURES, SHOP_TERMS, SIZE_CHART } from './detail-words/sections.js';
import { LANGUAGES } from './languages/index.js';
import { PhraseTable } from './phrase-table.js';
import { SOME_NUMBER, ZERO } from './tokens.js';
import { type Topic, tokensOf } from './wording.js';

const DETAIL_WORDS = {
  color: COLOR,
  size: SIZE,
  material: MATERIAL,
  measure: MEASURE,
  category: CATEGORY,
  noCategory: NO_CATEGORY,
  features: FEATURES,
  sizeChart: SIZE_CHART,
  shopTerms: SHOP_TERMS,
  madeBy: MADE_BY,
  model: MODEL,
  remaining: REMAINING,
  unitOfSale: UNIT_OF_SALE,
};
type DetailTopic = keyof typeof DETAIL_WORDS;

/** Tells which of some topics a text is about, in any language. Where two have the same phrase, the earlier wins. */
export class Vocabulary<Key extends DetailTopic | Topic> {
  private built: PhraseTable<Key> | undefined;

  constructor(private readonly topics: readonly Key[]) {}

  /** The topic of a text that is one phrase and nothing else. */
  topicOf(text: string): Key | undefined {
    if (!this.table.mayOpen(text)) return undefined;
    const tokens = tokensOf(text);
    const match = this.table.matchAt(tokens, 0);
    return match?.to === tokens.words.length ? match.meaning : undefined;
  }

  /** The phrase that opens the text, and where it ends. */
  opening(text: string): { topic: Key; end: number } | undefined {
    if (!this.table.mayOpen(text)) return undefined;
    const tokens = tokensOf(text);
    const match = this.table.matchAt(tokens, 0);
    return match ? { topic: match.meaning, end: tokens.ends[match.to - 1] as number } : undefined;
  }

  /** The topic of the first phrase anywhere in the text. */
  topicIn(text: string): Key | undefined {
    return this.table.find(tokensOf(text))?.meaning;
  }

  /** Whether the text is nothing but phrases and numbers. */
  covers(text: string): boolean {
    const tokens = tokensOf(text);
    let at: number | undefined = 0;
    while (at !== undefined && at < tokens.words.length) {
      const isNumber: boolean = tokens.words[at] === SOME_NUMBER || tokens.words[at] === ZERO;
      at = this.table.matchAt(tokens, at)?.to ?? (isNumber ? at + 1 : undefined);
    }
    return at !== undefined;
  }

  /** Built on first use, which keeps the import cheap. */
  private get table(): PhraseTable<Key> {
    if (this.built) return this.built;
    this.built = new PhraseTable();
    for (const topic of this.topics) {
      const lists =
        topic in DETAIL_WORDS
          ? Object.values(DETAIL_WORDS[topic as DetailTopic])
          : LANGUAGES.map((language) => language[topic as Topic] ?? '');
      for (const list of lists) this.built.add(list, topic);
    }
    return this.built;
  }
}

/** The attributes that have a field of their own. */
export const ATTRIBUTE_FIELDS = ['color', 'size', 'material'] as const;
export const ATTRIBUTE_LABELS = new Vocabulary(ATTRIBUTE_FIELDS);
