import type { DescribedProduct } from '../model/candidate.js';
import type { Availability } from '../model/fields.js';
import type { NotAProduct } from '../model/record.js';
import type { ShopEvidence, Witness } from '../model/shop-profile.js';
import { layoutOf } from '../page/layout/layout.js';
import { templatePathOf } from '../page/layout/places.js';
import type { Page } from '../page/page.js';
import { findStyledZones } from '../page/styles/styled-zones.js';
import { findOwnDescriptions } from '../resolve/main-product.js';
import { findOtherKind } from '../resolve/page-kind/index.js';
import { describeWitness } from '../resolve/record/prose.js';
import { type Resolution, resolveProduct } from '../resolve/resolve-product.js';
import type { Rules } from '../resolve/rules.js';
import { gatherTestimony, type Testimony, usesWitnesses } from '../resolve/witness/testimony.js';
import { addVisibleDetails, type Findings, readSources } from '../sources/index.js';
import { isUnavailable } from '../values/availability.js';
import { dependsOnStyles } from './profile/observe-page.js';

export type Judgement = { page: Page; findings: Findings; own: DescribedProduct[] } & (
  | { otherKind: NotAProduct; resolution?: undefined }
  | { otherKind?: undefined; resolution: Resolution }
);

/** Reads the sources and decides. Where style sheets strike out or hide something that matters, it does so again with them. */
export function judgePage(page: Page, rules: Rules, shop: ShopEvidence): Judgement {
  const plain = judgeOnce(page, rules, shop);
  if (!plain.resolution || !dependsOnStyles(plain.resolution, rules)) return plain;
  const styledZones = findStyledZones(page, shop.profile?.styleSheets ?? {});
  if (styledZones.size === 0) return plain;

  const styled = judgeOnce({ ...page, styledZones, derived: new Map() }, rules, shop);
  if (!styled.resolution) return plain;
  const [before, after] = [priceAndStockOf(plain.resolution), priceAndStockOf(styled.resolution)];
  if (before === after) return styled;
  styled.findings.notes.push(`${describeWitness('style-sheet')} settled it: ${after}, where it would be ${before}.`);
  return { ...styled, resolution: { ...styled.resolution, settledBy: 'style-sheet' } };
}

function judgeOnce(page: Page, rules: Rules, shop: ShopEvidence): Judgement {
  const findings = readSources(page, rules.site);
  const own = findOwnDescriptions(page, findings.products);
  const hasWitnesses = (shop.profile?.layout || shop.pricesElsewhere?.length) && usesWitnesses(rules);
  const testimony = hasWitnesses ? gatherTestimony(page, shop, rules) : undefined;
  const otherKind = findOtherKind(page, own, findings);
  if (otherKind && !hasProductTemplate(page, otherKind, shop, testimony)) return { page, findings, own, otherKind };
  addVisibleDetails(page, findings);
  const resolution = resolveProduct(page, own, rules, testimony);
  for (const witness of [
    ...(testimony?.elsewhere ?? []),
    ...(testimony?.learned?.product.candidates.slice(0, 1) ?? []),
  ]) {
    if (!resolution.decisions.price.claims.candidates.includes(witness))
      findings.notes.push(`${describeWitness(witness.source as Witness)} gives ${witness.value}, and had no say.`);
  }
  return { page, findings, own, resolution };
}

/**
 * Whether the page's heading and price stand where the shop's product pages have them. A product page without markup
 * may have too few other signs.
 */
function hasProductTemplate(
  page: Page,
  { pageKind }: NotAProduct,
  { profile }: ShopEvidence,
  testimony?: Testimony,
): boolean {
  if (!testimony?.learned || (pageKind !== 'other' && pageKind !== 'needs-browser')) return false;
  const { heading } = layoutOf(page);
  return (
    !!heading &&
    page.url.pathname + page.url.search !== '/' &&
    !!profile?.layout?.headings.includes(templatePathOf(heading))
  );
}

function priceAndStockOf({ decisions: { price, availability } }: Resolution): string {
  const stock = isUnavailable((availability.winner?.value ?? null) as Availability | null) ? 'sold out' : 'on sale';
  return `${price.winner?.value ?? 'no price'}${price.conflict === 'hard' ? ' in doubt' : ''} and ${stock}`;
}
