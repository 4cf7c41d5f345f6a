import type { Candidate, DescribedProduct } from '../../model/candidate.js';
import { layoutOf } from '../../page/layout/layout.js';
import { languageOf } from '../../page/locale.js';
import type { Page } from '../../page/page.js';
import { settleCurrency } from '../../values/currency.js';
import { Annotations } from '../annotations.js';
import { candidatesFor } from '../decide.js';
import type { Rules } from '../rules.js';
import { guessHomeCurrency } from './home-market.js';

const SAMPLE = { pieces: 500, characters: 200 } as const;
const FEWEST_ENGLISH_WORDS = 4;

/**
 * Reads each ambiguous sign, such as `$` or `kr`, as the code that the site config or the rest of the page points to.
 */
export function readSigns(page: Page, descriptions: readonly DescribedProduct[], rules: Rules): Annotations {
  const annotations = new Annotations('reading');
  const subjects = descriptions.flatMap((description) => [description, ...description.variants]);
  const candidates = candidatesFor('currency', subjects);
  const signs = candidates.filter(isAmbiguousSign);
  if (signs.length === 0) return annotations;
  const codes = candidates
    .filter(({ otherReadings }) => !otherReadings)
    .sort((a, b) => rules.priorOf(b) - rules.priorOf(a));
  const stated = [...new Set([rules.site?.currency ?? [], codes.map(({ value }) => value as string)].flat())];
  const evidence = { stated: [], regions: page.regions, language: languageOf(page.locale) ?? guessLanguage(page) };
  const settled = new Map<string, string | null>();
  for (const sign of signs) {
    const { otherReadings: meanings = [], raw } = sign;
    if (!settled.has(raw))
      settled.set(
        raw,
        stated.find((code) => meanings.includes(code)) ??
          settleCurrency(raw, evidence) ??
          guessHomeCurrency(page, meanings, evidence.language),
      );
    annotations.revise(sign, 'sign-settled', { value: settled.get(raw) ?? sign.value });
  }
  return annotations;
}

function isAmbiguousSign({ otherReadings, value }: Candidate): boolean {
  return otherReadings !== undefined && !otherReadings.includes(value as string);
}

/** Recognises Japanese and English from the text, since older shops declare no language. */
export function guessLanguage(page: Page): string | null {
  const text = layoutOf(page)
    .pieces.slice(0, SAMPLE.pieces)
    .map((piece) => piece.text.slice(0, SAMPLE.characters))
    .join(' ');
  if (/\p{Script=Hiragana}/u.test(text)) return 'ja';
  const englishWords = new Set(text.toLowerCase().match(/\b(the|and|with|your|our|cart|shipping|about)\b/g));
  return englishWords.size >= FEWEST_ENGLISH_WORDS ? 'en' : null;
}
