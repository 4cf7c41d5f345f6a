import { lookUpSign } from './currency.js';
import type { Language } from './languages/language.js';
import { plainFirstWord, SOME_NUMBER, type Tokens, tokenise, ZERO } from './tokens.js';

/** A phrase found in a text, by the positions of its words. `to` is exclusive. */
export interface PhraseMatch<Meaning> {
  meaning: Meaning;
  /** The languages that have the phrase. */
  languages: readonly Language[];
  from: number;
  to: number;
}

interface Ending<Meaning> {
  meaning: Meaning;
  languages: Language[];
  phrase: string;
  opensText: boolean;
  closesLabel: boolean;
  /** Set where the accent is all that tells a short word from another language's: "før" and "for". */
  spelling: string | null;
}

class Branch<Meaning> {
  next?: Map<string, Branch<Meaning>>;
  /** By `stemKeyOf`: the stems that a word may start with. */
  stems?: Map<number, Map<string, Branch<Meaning>>>;
  endings?: Ending<Meaning>[];
}

/** Phrases whose first words begin alike. Their tree is built when a text first has such a word. */
class PhraseGroup<Meaning> extends Branch<Meaning> {
  waiting: [phrase: string, meaning: Meaning, language: Language | undefined][] | null = [];
}

/** Greek, and the scripts after it in Unicode, make one group. */
const FIRST_OF_OTHER_SCRIPTS = 0x370;
const OTHER_SCRIPTS = -1;
/** An opening that tokenising would leave in its group: three plain letters, or a letter of another script. */
const PLAIN_OPENING = /^([a-z]{3}|[\u0391-\u0e2e\u3041-\ud7a3])/;
const LONGEST_ACCENT_BOUND = 4;
const SHORTEST_STEM = 3;
const BITS_PER_STEM_LETTER = 10;
const STEM_LETTER_MASK = 2 ** BITS_PER_STEM_LETTER - 1;

/**
 * Phrases as trees of words, so that a search costs one look-up for most words of a text. A page needs few of the
 * phrases of forty languages, and building them all would take longer than reading it.
 */
export class PhraseTable<Meaning> {
  private readonly groups = new Map<number, PhraseGroup<Meaning>>();

  /** `list` is in the notation that languages/language.ts describes. */
  add(list: string, meaning: Meaning, language?: Language): void {
    for (const pattern of list.split(',')) {
      for (const phrase of expand(pattern.trim())) {
        const opening = PLAIN_OPENING.test(phrase) ? phrase : tokenise(phrase).words[0];
        if (opening === undefined) continue;
        const group = this.groups.get(groupKeyOf(opening)) ?? new PhraseGroup<Meaning>();
        this.groups.set(groupKeyOf(opening), group);
        group.waiting ??= [];
        group.waiting.push([phrase, meaning, language]);
      }
    }
  }

  /** The first phrase at or after a word; of those that start together, the longest. */
  find(tokens: Tokens, first = 0, languages?: readonly Language[]): PhraseMatch<Meaning> | null {
    for (let from = first; from < tokens.words.length; from++) {
      const match = this.matchAt(tokens, from, languages);
      if (match) return match;
    }
    return null;
  }

  /** A cheap look before tokenising: false when no phrase can open the text. */
  mayOpen(text: string): boolean {
    const word = plainFirstWord(text);
    return word === undefined || this.branchesOpening(word).length > 0;
  }

  matchAt(tokens: Tokens, from: number, languages?: readonly Language[]): PhraseMatch<Meaning> | null {
    let longest = null as PhraseMatch<Meaning> | null;
    let branches = this.branchesOpening(tokens.words[from]);
    for (let to = from + 1; branches.length > 0; to++) {
      for (const { endings } of branches) {
        const ending = endings?.find(
          (candidate) =>
            fits(candidate, tokens, from, to) && (languages?.some((one) => candidate.languages.includes(one)) ?? true),
        );
        if (ending && longest?.to !== to) longest = { meaning: ending.meaning, languages: ending.languages, from, to };
      }
      const word = tokens.words[to];
      branches =
        branches.length === 1
          ? follow(branches[0] as Branch<Meaning>, word)
          : branches.flatMap((branch) => follow(branch, word));
    }
    return longest;
  }

  private branchesOpening(word: string | undefined): readonly Branch<Meaning>[] {
    const group = word === undefined ? undefined : this.groups.get(groupKeyOf(word));
    if (!group) return NO_BRANCHES;
    if (group.waiting) this.build(group);
    return follow(group, word);
  }

  private build(group: PhraseGroup<Meaning>): void {
    for (const [phrase, meaning, language] of group.waiting ?? []) this.addPhrase(group, phrase, meaning, language);
    group.waiting = null;
  }

  private addPhrase(root: Branch<Meaning>, phrase: string, meaning: Meaning, language?: Language): void {
    const { words, starts, ends } = tokenise(phrase);
    let branch = root;
    for (const [index, word] of words.entries()) {
      const choices = phrase[ends[index] ?? 0] === '*' ? stemsOf(branch, word) : wordsAfter(branch);
      const next = choices.get(word) ?? new Branch<Meaning>();
      choices.set(word, next);
      branch = next;
    }
    const written = phrase.slice(starts[0], ends.at(-1));
    const needsAccent =
      !phrase.includes('*') &&
      written.length <= LONGEST_ACCENT_BOUND &&
      /[à-žơưș-țḀ-ỿ]/.test(written) &&
      words.length === 1;
    branch.endings ??= [];
    const same = branch.endings.find((ending) => ending.meaning === meaning && ending.phrase === phrase);
    if (same) {
      if (language) same.languages.push(language);
      return;
    }
    branch.endings.push({
      meaning,
      languages: language ? [language] : [],
      phrase,
      opensText: phrase.startsWith('^'),
      closesLabel: phrase.endsWith('$'),
      spelling: needsAccent ? written : null,
    });
  }
}

const NO_BRANCHES: readonly never[] = [];

/** The branches that follow a word: the one for the whole word, and one for each stem that it starts with. */
function follow<Meaning>({ next, stems }: Branch<Meaning>, word: string | undefined): readonly Branch<Meaning>[] {
  if (word === undefined) return NO_BRANCHES;
  const whole = next?.get(word);
  const alike = stems?.get(stemKeyOf(word));
  if (!alike) return whole ? [whole] : NO_BRANCHES;
  const branches = whole ? [whole] : [];
  for (const [stem, branch] of alike) if (word.startsWith(stem)) branches.push(branch);
  return branches;
}

function groupKeyOf(word: string): number {
  return word.charCodeAt(0) >= FIRST_OF_OTHER_SCRIPTS ? OTHER_SCRIPTS : stemKeyOf(word);
}

/** A word's first letters as a number, which is cheaper to look up than a new string. Other words may share it. */
function stemKeyOf(word: string): number {
  let key = 0;
  for (let at = 0; at < SHORTEST_STEM && at < word.length; at++)
    key = (key << BITS_PER_STEM_LETTER) ^ (word.charCodeAt(at) & STEM_LETTER_MASK);
  return key;
}

function wordsAfter<Meaning>(branch: Branch<Meaning>): Map<string, Branch<Meaning>> {
  branch.next ??= new Map();
  return branch.next;
}

function stemsOf<Meaning>(branch: Branch<Meaning>, stem: string): Map<string, Branch<Meaning>> {
  branch.stems ??= new Map();
  const key = stemKeyOf(stem);
  const alike = branch.stems.get(key) ?? new Map<string, Branch<Meaning>>();
  branch.stems.set(key, alike);
  return alike;
}

function fits(
  { opensText, closesLabel, spelling }: Ending<unknown>,
  tokens: Tokens,
  from: number,
  to: number,
): boolean {
  if (opensText && from > 0) return false;
  if (spelling && writtenWord(tokens, from).toLowerCase() !== spelling) return false;
  if (!closesLabel || isNumber(tokens.words[to] ?? ZERO)) return true;
  // A currency in letters, as in "ab CHF 12" and "de R$ 12", may stand before the number.
  return isNumber(tokens.words[to + 1] ?? '') && lookUpSign(signAt(tokens, to)) !== undefined;
}

function isNumber(word: string): boolean {
  return word === SOME_NUMBER || word === ZERO;
}

function writtenWord({ text, starts, ends }: Tokens, index: number): string {
  return text.slice(starts[index], ends[index]);
}

function signAt({ text, starts }: Tokens, index: number): string {
  return text.slice(starts[index], starts[index + 1]).replace(/\s+/g, '');
}

/** "agotad(o|a)" gives both words. */
function expand(pattern: string): string[] {
  const open = pattern.indexOf('(');
  if (open === -1) return [pattern];
  const close = pattern.indexOf(')', open);
  const [head, tails] = [pattern.slice(0, open), expand(pattern.slice(close + 1))];
  return pattern
    .slice(open + 1, close)
    .split('|')
    .flatMap((choice) => tails.map((tail) => head + choice + tail));
}
