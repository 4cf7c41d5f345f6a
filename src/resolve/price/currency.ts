import type { Candidate } from '../../model/candidate.js';
import type { Source } from '../../model/fields.js';
import type { ExcuseCode } from '../../model/reasons.js';
import { languageOf } from '../../page/locale.js';
import type { Page } from '../../page/page.js';
import { isCurrencyCode, marketCurrencies } from '../../values/currency.js';
import { candidatesFor, type Decision, decide, type Excuse, type Subjects } from '../decide.js';
import { isPlainlyShown, type Rules } from '../rules.js';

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
      excused.set(candidate, { code: 'pinned-currency', detail: pinned, isDissent: true });
    // An unsettled sign such as `$` still counts as dissent against a code that it cannot stand for, such as EUR.
    else if (hasCode && !isCode(candidate) && !candidate.otherReadings)
      excused.set(candidate, { code: 'not-a-currency-code', isDissent: true });
  }
  const isConverted = !!price && isShownConverted(price);
  const shown = candidates.find(({ source }) => source === 'heuristic');
  for (const candidate of isConverted && shown ? candidates : []) {
    if (candidate.value !== shown?.value) excused.set(candidate, { code: 'converted-currency', isDissent: true });
  }
  const reconcile = (_: unknown, rival: { candidates: Candidate[] }): ExcuseCode | undefined =>
    rival.candidates.every(({ source, weak }) => weak && source === 'embedded-state')
      ? 'analytics-currency'
      : undefined;
  return decide('currency', { candidates, excused, reconcile }, rules);
}

/**
 * Whether the page shows the price converted to another currency. That is assumed when other sources give other amounts
 * without causing a dispute, and their currency then does not belong to this price.
 */
function isShownConverted({ claims, winner, conflict }: Decision): boolean {
  if ([...(claims.excused?.values() ?? [])].some(({ code }) => code === 'converted-price')) return true;
  const isOnlyShown = winner?.sources.length === 1 && isPlainlyShown(winner.lead) && !!winner.lead.currency;
  return isOnlyShown && conflict !== 'hard' && claims.candidates.some(({ source }) => source !== 'heuristic');
}

/** The sources whose amounts are in another currency than the one that the page shows. */
export function sourcesInOtherCurrency({ claims }: Decision): Set<Source> {
  const excused = [...(claims.excused ?? [])];
  return new Set(excused.flatMap(([{ source }, { code }]) => (code === 'converted-currency' ? source : [])));
}
