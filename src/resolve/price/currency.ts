import type { Candidate, DescribedProduct } from '../../model/candidate.js';
import { layoutOf } from '../../page/layout/layout.js';
import { languageOf } from '../../page/locale.js';
import type { Page } from '../../page/page.js';
import { isCurrencyCode, marketCurrencies, settleCurrency } from '../../values/currency.js';
import { candidatesFor, type Decision, decide, type Excuse, type Subjects } from '../decide.js';
import type { Rules } from '../rules.js';

/** Turns each ambiguous sign, such as `$` or `kr`, into the code that the site config or the rest of the page points to. */
export function settleSigns(page: Page, descriptions: DescribedProduct[], rules: Rules): void {
  const subjects = descriptions.flatMap((description) => [description, ...description.variants]);
  const candidates = candidatesFor('currency', subjects);
  const codes = candidates
    .filter(({ otherReadings }) => !otherReadings)
    .sort((a, b) => rules.priorOf(b) - rules.priorOf(a));
  const stated = [...new Set([rules.site?.currency ?? [], codes.map(({ value }) => value as string)].flat())];
  const evidence = { regions: page.regions, language: languageOf(page.locale) ?? guessLanguage(page) };
  const settled = new Map<string, string | null>();
  for (const candidate of candidates) {
    const { otherReadings: meanings, raw } = candidate;
    if (!meanings) continue;
    if (!settled.has(raw))
      settled.set(
        raw,
        stated.find((code) => meanings.includes(code)) ?? settleCurrency(raw, { stated: [], ...evidence }),
      );
    candidate.value = settled.get(raw) ?? candidate.value;
  }
}

/** Older shops declare no language. */
function guessLanguage(page: Page): string | null {
  const text = layoutOf(page)
    .pieces.slice(0, 500)
    .map((piece) => piece.text.slice(0, 200))
    .join(' ');
  if (/\p{Script=Hiragana}/u.test(text)) return 'ja';
  return new Set(text.toLowerCase().match(/\b(the|and|with|your|our|cart|shipping|about)\b/g)).size >= 4 ? 'en' : null;
}

/** Decides the currency of the amounts that the `subjects` state. */
export function decideCurrency(page: Page, subjects: Subjects, rules: Rules, price?: Decision): Decision {
  const candidates = candidatesFor('currency', subjects);
  const pinned = rules.site?.currency;
  const isCode = ({ value }: Candidate): boolean => isCurrencyCode(value as string);
  const excused = new Map<Candidate, Excuse>();
  const [locale] = marketCurrencies(page.regions, languageOf(page.locale));
  if (!candidates.some(isCode)) {
    const supplied = { field: 'currency', role: undefined } as const;
    if (pinned)
      candidates.push({
        ...supplied,
        value: pinned,
        raw: pinned,
        source: 'selector',
        location: 'siteConfigs.currency',
      });
    else if (locale && candidates.length === 0 && candidatesFor('price', subjects).length > 0) {
      candidates.push({
        ...supplied,
        value: locale,
        raw: page.locale ?? '',
        source: 'heuristic',
        location: 'locale',
        weak: true,
      });
    }
  }
  const hasPinned = candidates.some(({ value }) => value === pinned);
  const hasCode = candidates.some(isCode);
  for (const candidate of candidates) {
    if (hasPinned && candidate.value !== pinned)
      excused.set(candidate, { why: `The site config says ${pinned}.`, isDissent: true });
    // A sign that nothing settles still contradicts a code that it cannot stand for.
    else if (hasCode && !isCode(candidate) && !candidate.otherReadings)
      excused.set(candidate, { why: 'It is not an ISO 4217 code.', isDissent: true });
  }
  const isConverted = [...(price?.claims.excused?.values() ?? [])].some(({ about }) => about === 'another-currency');
  const shown = candidates.find(({ source }) => source === 'heuristic');
  for (const candidate of isConverted && shown ? candidates : []) {
    if (candidate.value !== shown?.value)
      excused.set(candidate, { why: 'It goes with the price in another currency.', isDissent: true });
  }
  const reconcile = (_: unknown, rival: { candidates: Candidate[] }): string | undefined =>
    rival.candidates.every(({ source, weak }) => weak && source === 'embedded-state')
      ? 'Analytics report in a currency of their own.'
      : undefined;
  return decide('currency', { candidates, excused, reconcile }, rules);
}
