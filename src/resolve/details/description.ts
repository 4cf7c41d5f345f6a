import type { Candidate } from '../../model/candidate.js';
import { fieldRow } from '../../model/fields.js';
import type { ExcuseCode } from '../../model/reasons.js';
import { isShopName } from '../../page/identity.js';
import type { Page } from '../../page/page.js';
import { Vocabulary } from '../../values/detail-wording.js';
import { comparableText, wordsOf } from '../../values/text.js';
import { areCompatible } from '../agreement.js';
import { type Decision, decide, type Excuse } from '../decide.js';
import type { Rules } from '../rules.js';
import { decideFor, isConfigured, listValueOf, withValue } from './choose.js';

/** A text is about the product if it has a third of the name's words. Of a long name, two words are enough. */
const NAME_WORDS_PER_SHARED = 3;
const MOST_NAME_WORDS_COUNTED = 6;
const PHRASE_LENGTHS = [1, 2, 3];

/** What themes and shop software print until somebody writes a description. */
const FILLER =
  /^(?:lorem ipsum|(?:this is|i'm|i am) an? (?:sample |short |demo )?product description|(?:use this (?:text|section|space)|add|enter|write|insert) (?:your |a |an |the |to )?(?:\w+ ){0,3}(?:description|information about your product)\b|pair text with an image|(?:default|product|short|long|meta) description(?: goes)?(?: here)?\.?$|(?:there is )?no (?:product )?description|(?:description|details) (?:coming soon|not available|unavailable)|keine (?:produkt|artikel)?beschreibung|(?:aucune|pas de) description|sin descripción|sem descrição|nessuna descrizione|geen (?:product)?(?:om|be)schrijving|brak opisu|описание отсутствует|нет описания|popis produktu není)/i;
const SHOP_PROMISES = new Vocabulary(['shipping', 'noCategory', 'shopTerms']);
const MOST_DECLARED = 6;
/** A text of this length says enough, even if another source has a longer one. */
const FULL_LENGTH = 300;
const NEARLY_AS_LONG = 0.8;
const SHORTEST_NAME_WORD = 4;
/** How many characters of a text's opening are looked for in another, to tell that one repeats the other. */
const QUOTED_LENGTH = 60;
const LONGEST_AVERAGE_SENTENCE = 250;
const SHORTEST_SUMMARY = 60;
/** A text that is this many times as long as another is the full description, and the other a summary. */
const FULL_TEXT_FACTOR = 2;
/** Only a text of up to this many times the name's length is checked for merely repeating the name. */
const NAME_LENGTH_FACTOR = 2;

const candidateText = ({ value }: Candidate): string => String(value);

export interface DescriptionClaims {
  candidates: Candidate[];
  /** The product's name and brand, which templates repeat when there is no description. */
  names: string[];
  features: Candidate | undefined;
}

/**
 * Pages call many blocks a description. The one that other sources summarise is taken as the product's. Failing that,
 * the likeliest block is taken, unless it is shorter than the other sources' texts.
 */
export function decideDescription(page: Page, claims: DescriptionClaims, rules: Rules): Decision {
  const { candidates, names, features } = claims;
  const excused = new Map<Candidate, Excuse>();
  for (const candidate of candidates) {
    const code = excuseOf(candidate, candidates, names, page);
    if (code) excused.set(candidate, { code });
  }
  const sound = candidates.filter((candidate) => !excused.has(candidate));
  const blocks = sound.filter(({ source }) => source === 'heuristic');
  const declared = sound.filter(({ source }) => source !== 'heuristic').slice(0, MOST_DECLARED);
  const chosen = chooseBlock(blocks, declared);
  for (const block of blocks) if (block !== chosen) excused.set(block, { code: 'describes-something-else' });
  const voted = decide('description', { candidates, excused }, rules);
  const lead = voted.winner?.lead;
  if (isConfigured('description', rules) || lead?.source === 'selector' || voted.conflict === 'hard') return voted;

  const whole = lead && completeDescription(lead, blocks, declared, names[0] ?? '');
  // When the page has no running text, its list of features serves as the description.
  const points = features && { ...features, field: 'description' as const, value: listValueOf(features).join(' ') };
  const isMetaOnly =
    !whole || (whole.source === 'open-graph' && candidateText(whole).length < String(points?.value).length);
  const best = (isMetaOnly && points) || whole;
  return best === lead ? voted : decideFor('description', best, candidates, 'part-of-whole', rules);
}

/**
 * Shops split a description into a summary, a long text and the maker's text. The record has them all, the summary
 * first.
 */
function completeDescription(lead: Candidate, blocks: Candidate[], declared: Candidate[], name: string): Candidate {
  const isFuller = (other: Candidate): boolean =>
    lead.source !== 'heuristic' &&
    other.source !== 'open-graph' &&
    candidateText(other).length > FULL_TEXT_FACTOR * candidateText(lead).length;
  const main = declared.find(isFuller) ?? lead;
  const nameWords = new Set(distinctiveWordsOf(name));
  let text = candidateText(main);
  for (const block of blocks) {
    if (block === main || candidateText(block).length < SHORTEST_SUMMARY) continue;
    const [own, whole] = [comparableText(candidateText(block)), comparableText(text)];
    if (whole.includes(own.slice(0, QUOTED_LENGTH)) || own.includes(whole.slice(0, QUOTED_LENGTH))) continue;
    if (declared.some((summary) => own.includes(comparableText(candidateText(summary).slice(0, QUOTED_LENGTH))))) {
      text = `${candidateText(block)} ${text}`;
    } else if (
      (!block.weak || main.source === 'open-graph') &&
      isProse(candidateText(block)) &&
      wordsOf(candidateText(block)).some((word) => nameWords.has(word))
    ) {
      text = main.source === 'open-graph' ? candidateText(block) : `${text} ${candidateText(block)}`;
    }
  }
  const first = text === candidateText(main) || main.source !== 'open-graph' ? main : (blocks[0] ?? main);
  return withValue(first, text.slice(0, fieldRow('description').longest));
}

/** Long running text, as opposed to a table of specifications that is named as a description. */
function isProse(text: string): boolean {
  const sentences = text.match(/\p{L}{3}[.!](?: \p{Lu}|$)|。/gu)?.length ?? 0;
  return text.length >= FULL_LENGTH && sentences * LONGEST_AVERAGE_SENTENCE >= text.length;
}

function distinctiveWordsOf(name: string): string[] {
  return wordsOf(name).filter((word) => word.length >= SHORTEST_NAME_WORD || /\P{sc=Latin}{2}/u.test(word));
}

function chooseBlock(blocks: Candidate[], declared: Candidate[]): Candidate | undefined {
  const summaries = declared.filter(({ source }) => source !== 'open-graph');
  const isSummarised = (block: Candidate): boolean =>
    summaries.some(
      (summary) =>
        candidateText(block).length >= NEARLY_AS_LONG * candidateText(summary).length &&
        areCompatible('description', block.value, summary.value),
    );
  // A meta description is written for search engines, so a block that is named as the description need not be as long.
  const saysMore = (block: Candidate): boolean =>
    (!block.weak && (candidateText(block).length >= SHORTEST_SUMMARY || summaries.length > 0)
      ? summaries
      : declared
    ).every((other) => candidateText(block).length >= Math.min(candidateText(other).length, FULL_LENGTH));
  const likeliest = blocks.find((block) => !block.weak && isProse(candidateText(block))) ?? blocks[0];
  const summarised = blocks.find(isSummarised);
  // Markup often holds only the short description, so a much longer block wins over the one that markup repeats.
  const isLongText =
    likeliest &&
    summarised &&
    candidateText(likeliest).length > FULL_TEXT_FACTOR * candidateText(summarised).length &&
    !likeliest.weak;
  return (!isLongText && summarised) || (likeliest && saysMore(likeliest) ? likeliest : undefined);
}

function excuseOf(candidate: Candidate, all: Candidate[], names: string[], page: Page): ExcuseCode | undefined {
  const text = candidateText(candidate);
  if (candidate.source === 'selector') return undefined;
  if (FILLER.test(text)) return 'filler';
  const longestName = Math.max(0, ...names.map(({ length }) => length));
  const letters = text.length <= NAME_LENGTH_FACTOR * longestName ? comparableText(text) : '';
  if (letters && names.some((name) => comparableText(name).includes(letters))) return 'filler';
  return candidate.source === 'open-graph' && isShopWide(candidate, all, names, page) ? 'shop-wide' : undefined;
}

/** A meta description that names nothing of the product, is nowhere else on the page, and speaks of the shop. */
function isShopWide(meta: Candidate, all: Candidate[], names: string[], page: Page): boolean {
  const text = candidateText(meta);
  const words = wordsOf(text);
  const nameWords = distinctiveWordsOf(names[0] ?? '');
  const shared = nameWords.filter((word) => words.includes(word) && !isShopName(page, word)).length;
  if (shared > 0 && NAME_WORDS_PER_SHARED * shared >= Math.min(nameWords.length, MOST_NAME_WORDS_COUNTED)) return false;
  if (all.some((other) => other.source !== 'open-graph' && areCompatible('description', other.value, meta.value)))
    return false;
  const runs = words.flatMap((_, at) => PHRASE_LENGTHS.map((length) => words.slice(at, at + length).join(' ')));
  const isProductPage = /product|item/i.test(page.meta.get('og:type')?.[0] ?? '');
  return !isProductPage || runs.some((run) => isShopName(page, run)) || SHOP_PROMISES.topicIn(text) !== undefined;
}
