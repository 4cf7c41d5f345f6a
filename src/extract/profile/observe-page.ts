import { shopOf } from '../../identity/shop.js';
import type { ShopEvidence, ShopObservation } from '../../model/shop-profile.js';
import { placedAmountsOf } from '../../page/layout/places.js';
import type { Page } from '../../page/page.js';
import { findStyleSheetUrls } from '../../page/styles/page-sheets.js';
import { areCompatible } from '../../resolve/agreement.js';
import { asProposed } from '../../resolve/annotations.js';
import { candidatesFor } from '../../resolve/decide.js';
import { currencyOf } from '../../resolve/record/record-builder.js';
import type { Resolution } from '../../resolve/resolve-product.js';
import type { Rules } from '../../resolve/rules.js';
import { isInDoubt, isOnlyGuessed } from '../../resolve/witness/settle-price.js';
import { isDeclaringSource, ShownAmounts, usesWitnesses } from '../../resolve/witness/testimony.js';
import { compareAmounts } from '../../values/money.js';
import { agreedCandidate, observeLayout } from './observe-layout.js';

export const NO_OBSERVATION: ShopObservation = {
  facts: [],
  agreedPrice: null,
  styleSheetUrls: [],
  isOpen: false,
  consultsLayout: false,
  amountPlaces: null,
};

/** What a product page shows about its shop's template, and what else is needed from the shop to read it. */
export function observePage(
  page: Page,
  resolution: Resolution,
  { profile }: ShopEvidence,
  rules: Rules,
): ShopObservation {
  const { decisions, descriptions } = resolution;
  const { price } = decisions;
  const isGuessed = isOnlyGuessed(price);
  const isUnconfirmed = isGuessed && !price.winner?.sources.includes('learned');
  const hasRivals = isUnconfirmed && new ShownAmounts(descriptions).rivalsOf(price.winner?.value).length > 0;
  const lacksCurrency = isUnconfirmed && currencyOf(decisions.currency) === null;
  const isOpen = !!price.winner && (isInDoubt(price, rules) || !!price.settledBy || hasRivals || lacksCurrency);
  const shop = shopOf(page.url);
  return {
    facts: observeLayout(page, decisions, profile?.layout ?? null),
    agreedPrice: agreedCandidate(price) ? (price.winner?.value as string) : null,
    styleSheetUrls: dependsOnStyles(resolution, rules) ? findStyleSheetUrls(page, (url) => shopOf(url) === shop) : [],
    isOpen: isOpen && usesWitnesses(rules),
    consultsLayout: isGuessed && usesWitnesses(rules),
    amountPlaces: isOpen && page.styledZones.size === 0 ? placedAmountsOf(page).map(({ place }) => place) : null,
  };
}

/** Whether a class that strikes out or hides something could change the price or the stock. */
export function dependsOnStyles(
  { decisions: { price, availability }, descriptions }: Resolution,
  rules: Rules,
): boolean {
  const notice = candidatesFor('availability', descriptions).find(({ source }) => source === 'heuristic');
  const isStockConfirmed = availability.claims.candidates.some(
    ({ source, value }) => notice && isDeclaringSource(source) && areCompatible('availability', value, notice.value),
  );
  if (notice?.mayBeDormant && !isStockConfirmed && availability.ruling !== 'trust') return true;
  if (!price.winner || price.ruling === 'trust') return false;

  const rivals = new ShownAmounts(descriptions).rivalsOf(price.winner.value);
  const agreed = agreedCandidate(price);
  if (agreed && asProposed(agreed).role !== 'secondary') {
    // Markup that is out of date agrees with an old price, which a class may strike out beside a lower one.
    return rivals.some(({ value }) => compareAmounts(value as string, agreed.value as string) < 0);
  }
  const visible = candidatesFor('price', descriptions).filter(({ source }) => source === 'heuristic');
  const showsDisputed = isInDoubt(price, rules) && new Set(visible.map(({ value }) => value)).size > 1;
  return rivals.length > 0 || showsDisputed;
}
