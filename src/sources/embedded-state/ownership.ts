import { identityOf } from '../../page/identity.js';
import { languageOf } from '../../page/locale.js';
import type { Page } from '../../page/page.js';
import { closest } from '../../page/tree.js';
import { wordsOf } from '../../values/text.js';
import type { Clues, Finding } from './finding.js';
import { bareId, Members } from './generic/field-keys.js';
import { isTrackingPath, namesProductView, namesTheProduct } from './state-path.js';

/** How a finding is tied to the page, weakest first. */
export const TIE = { none: 0, plausible: 1, name: 2, sharedId: 3, address: 4, addressAndName: 5, declared: 6 } as const;

export interface Claim {
  finding: Finding;
  clues: Clues;
  tie: number;
  /** From 0 to 1; `null` when it has no name. */
  nameMatch: number | null;
  isElsewhere: boolean;
}

const SAME_NAME = 0.85;
const RELATED_NAME = 0.4;
const LONGEST_CLUE = 400;
const CONTAINER_LEVELS = 8;

/** The findings that may be the page's own product, best first. */
export function claimsOf(findings: Finding[], page: Page): Claim[] {
  const claims = findings.map((finding) => judge(finding, page));
  const confirmed = claims.filter(({ tie }) => tie >= TIE.addressAndName);
  const ownIds = new Set(confirmed.flatMap(({ clues }) => clues.ids).filter((id) => id.length > 2));
  for (const claim of claims) {
    const mayBeOwn = claim.tie < TIE.sharedId && !claim.isElsewhere && (claim.nameMatch ?? 1) >= RELATED_NAME;
    if (mayBeOwn && claim.clues.ids.some((id) => ownIds.has(id))) claim.tie = TIE.sharedId;
  }
  const best = claims.reduce((most, { tie }) => Math.max(most, tie), 0);
  // Beside a product that the address names, a namesake in a list is another colour or size of it.
  const isNamesake = ({ tie, finding }: Claim): boolean =>
    tie < TIE.sharedId && best >= TIE.address && !isViewEvent(finding) && !namesTheProduct(finding.path);
  return claims
    .filter((claim) => claim.tie > TIE.none && !isNamesake(claim))
    .sort((a, b) => b.tie - a.tie || preference(b) - preference(a));
}

export function preference({ finding, nameMatch }: Claim): number {
  return (finding.shape ? 4 : 0) + (namesTheProduct(finding.path) ? 2 : 0) + (nameMatch ?? 0);
}

export function isTracking({ path, event, node }: Finding): boolean {
  return (
    event !== null || isTrackingPath(path) || (node.item_name ?? node.content_ids ?? node.ecomm_prodid) !== undefined
  );
}

function isViewEvent(finding: Finding): boolean {
  const { path, event, node } = finding;
  const pageType = node.ecomm_pagetype ?? node.dynx_pagetype ?? node.page_type ?? node.pageType;
  const isViewed =
    namesProductView(`${event} ${path.join(' ')}`) || /^(product|offerdetail|pdp)/i.test(String(pageType));
  return isViewed && isTracking(finding) && !path.some((step) => typeof step === 'number' && step > 0);
}

function judge(finding: Finding, page: Page): Claim {
  const identity = identityOf(page);
  const clues = { ...commonClues(finding, page), ...finding.shape?.clues?.(finding, page) };
  const nameMatch = clues.name ? identity.matchName(clues.name) : null;
  const verdicts = clues.urls.map((url) => identity.matchUrl(url));
  const hasUrl = verdicts.includes('same');
  const hasId = clues.ids.some((id) => identity.hasIdInUrl(id));
  const isElsewhere = clues.isOwn === false || (!hasUrl && !hasId && verdicts.includes('other'));
  const claim = (tie: number): Claim => ({ finding, clues, tie, nameMatch, isElsewhere });
  if (clues.isOwn) return claim(TIE.declared);
  if (isElsewhere) return claim(TIE.none);

  // A page that scripts have yet to fill has no heading, but its address may spell the name.
  const isSpelt = clues.name !== null && identity.matchUrl(wordsOf(clues.name).join('-') || '?') === 'same';
  const isNamed = (nameMatch ?? 0) >= RELATED_NAME || isSpelt;
  const isCalledProduct = namesTheProduct(finding.path);
  if (hasUrl || hasId) {
    if (isNamed) return claim(TIE.addressAndName);
    // A warranty carries the product's id, and a category's slug is in the address too.
    return claim(nameMatch === null || isCalledProduct || (hasUrl && hasId) ? TIE.address : TIE.plausible);
  }
  const hasName = (nameMatch ?? 0) >= SAME_NAME || (isSpelt && isCalledProduct);
  if (!hasName && !isCalledProduct && !isViewEvent(finding)) return claim(TIE.none);
  if (sitsElsewhere(finding)) return claim(TIE.none);
  if (hasName) return claim(TIE.name);
  // Each tile of a listing has its own `data-product`.
  return claim(finding.payload.label.startsWith('@') && !isNamed ? TIE.none : TIE.plausible);
}

function commonClues({ node }: Finding, page: Page): Clues {
  const members = new Members(node);
  const language = languageOf(page.locale);
  const short = (text: string): boolean => text.length <= LONGEST_CLUE;
  return {
    name: members.texts('name', language).find(short) ?? null,
    urls: members.texts('url', language).filter((url) => short(url) && !/^[?#]|\.(jpe?g|png|webp)\b/.test(url)),
    ids: [...members.texts('id'), ...members.texts('sku')].filter(short).map(bareId),
  };
}

/** Whether the element that carries the data lies in a carousel, a basket or the like. */
export function sitsElsewhere({ payload }: Finding): boolean {
  const container = closest(
    payload.element,
    ({ name, attribs }) =>
      name !== 'body' &&
      name !== 'html' &&
      /related|recommend|up-?sell|cross-?sell|similar|recently|quick-?view/i.test(`${attribs.class} ${attribs.id}`),
    CONTAINER_LEVELS,
  );
  return container !== null;
}
