import { segmentsOf } from '../../identity/url-parts.js';
import { identityOf, type PageIdentity } from '../../page/identity.js';
import type { Page } from '../../page/page.js';
import { comparableText } from '../../values/text.js';
import { cluesOf, isViewEvent, sitsElsewhere } from './clues.js';
import { containFault } from './contain-fault.js';
import type { Clues, Finding } from './finding.js';
import { rememberByKey } from './key-words.js';
import { locationOf, namesTheProduct } from './state-path.js';

/** How a finding is tied to the page, weakest first. */
export const TIE = { none: 0, plausible: 1, name: 2, sharedId: 3, address: 4, addressAndName: 5, declared: 6 } as const;
const KNOWN_PLATFORM_BONUS = 4;
const PRODUCT_PATH_BONUS = 0.5;
const VIEW_EVENT_BONUS = 0.4;
/** A name this short may equal a part of the address by chance. */
const LONGEST_ACCIDENTAL_MATCH = 3;

export interface Claim {
  finding: Finding;
  clues: Clues;
  tie: number;
  /** From 0 to 1; `null` when it has no name. */
  nameMatch: number | null;
  /** Its URL, or the platform's format, says that it is another page's. */
  isElsewhere: boolean;
}

const SAME_NAME = 0.85;
const RELATED_NAME = 0.4;
const SHORTEST_SHARED_ID = 3;

/** The findings that may be the page's own product, best first. */
export function claimsOf(findings: Finding[], page: Page, notes: string[]): Claim[] {
  if (findings.length === 0) return [];
  const judge = new OwnershipJudge(page);
  const claims = findings.flatMap((finding) => containFault(notes, () => judge.claimOf(finding)) ?? []);
  tieBySharedIds(claims);
  const best = claims.reduce((most, { tie }) => Math.max(most, tie), 0);
  const kept = claims.filter(({ tie, finding }) => {
    if (tie === TIE.none || tie >= TIE.sharedId || tie === best || isViewEvent(finding)) return tie > TIE.none;
    // When the URL identifies one product, another with the same name is a different colour or size of it.
    return tie === TIE.name && (best < TIE.address || namesTheProduct(finding.path));
  });
  return withoutLookalikes(kept, identityOf(page)).sort((a, b) => b.tie - a.tie || preference(b) - preference(a));
}

export function preference({ finding, nameMatch }: Claim): number {
  return (
    (finding.shape ? KNOWN_PLATFORM_BONUS : 0) +
    (nameMatch ?? 0) * 2 +
    (namesTheProduct(finding.path) ? PRODUCT_PATH_BONUS : 0)
  );
}

/** State often splits one product over several objects, of which only one has its name or URL. Shared ids link them. */
function tieBySharedIds(claims: Claim[]): void {
  const confirmed = claims.filter(({ tie }) => tie >= TIE.addressAndName);
  const ownIds = new Set(confirmed.flatMap(({ clues }) => clues.ids).filter((id) => id.length >= SHORTEST_SHARED_ID));
  for (const claim of claims) {
    const mayBeOwn = claim.tie < TIE.sharedId && !claim.isElsewhere && (claim.nameMatch ?? 1) >= RELATED_NAME;
    if (mayBeOwn && claim.clues.ids.some((id) => ownIds.has(id))) claim.tie = TIE.sharedId;
  }
}

/** When one path in the state holds several different products, keeps only the one that best matches the page. */
function withoutLookalikes(claims: Claim[], identity: PageIdentity): Claim[] {
  const byPlace = new Map<string, Claim[]>();
  for (const claim of claims) {
    const place = `${locationOf(claim.finding.path, identity)} ${claim.finding.shape?.marker}`;
    const group = byPlace.get(place);
    if (group) group.push(claim);
    else byPlace.set(place, [claim]);
  }
  const closeness = ({ tie, nameMatch, finding }: Claim): number =>
    tie + (nameMatch ?? 0) / 2 + (isViewEvent(finding) ? VIEW_EVENT_BONUS : 0);
  const itemOf = ({ clues }: Claim): string => clues.ids[0] ?? clues.name ?? '';
  return [...byPlace.values()].flatMap((group) => {
    const top = group.reduce((best, claim) => (closeness(claim) > closeness(best) ? claim : best));
    const same = group.filter((claim) => itemOf(claim) === itemOf(top));
    const isUndecided = group.some((claim) => itemOf(claim) !== itemOf(top) && closeness(claim) === closeness(top));
    return isUndecided && top.tie < TIE.declared ? [] : same;
  });
}

class OwnershipJudge {
  private readonly identity: PageIdentity;
  private readonly matchName: (name: string) => number;
  private readonly matchUrl: (url: string) => 'same' | 'other' | null;
  private readonly slugs: Set<string>;
  private readonly hasHeading: boolean;

  constructor(private readonly page: Page) {
    this.identity = identityOf(page);
    this.matchName = rememberByKey((name) => this.identity.matchName(name));
    this.matchUrl = rememberByKey((url) => this.identity.matchUrl(url));
    this.slugs = new Set(segmentsOf(page.url).map((segment) => comparableText(segment.replace(/\.html?$/, ''))));
    this.hasHeading = page.headings.some(({ name }) => name === 'h1');
  }

  claimOf(finding: Finding): Claim {
    const clues = cluesOf(finding, this.page);
    const nameMatch = clues.name ? this.matchName(clues.name) : null;
    const hasId = clues.ids.some((id) => this.identity.hasIdInUrl(id));
    // Most findings are tiles in a list, named unlike the heading; their URLs need no parsing.
    const isTile =
      this.hasHeading && !hasId && (nameMatch ?? 1) < RELATED_NAME && typeof finding.path.at(-1) === 'number';
    const verdicts = isTile ? [] : clues.urls.map(this.matchUrl);
    const hasUrl = verdicts.includes('same');
    const isElsewhere = clues.isOwn === false || (!clues.isOwn && !hasUrl && !hasId && verdicts.includes('other'));
    const claim: Claim = { finding, clues, tie: TIE.none, nameMatch, isElsewhere };
    if (clues.isOwn) claim.tie = TIE.declared;
    else if (!isElsewhere)
      claim.tie = hasUrl || hasId ? this.tieByAddress(claim, hasUrl && hasId) : this.tieByName(claim);
    // The page may be for a style in all colours, while its state describes one colour that has a URL of its own.
    else if (clues.isOwn !== false && (nameMatch ?? 0) >= SAME_NAME && namesTheProduct(finding.path))
      claim.tie = TIE.plausible;
    return claim;
  }

  private tieByAddress(claim: Claim, isTwiceTied: boolean): number {
    const { finding, nameMatch } = claim;
    // A category has the page's slug and heading too, and may hold a price range.
    if (/^(current_?)?(category|collection|brand)/i.test(String(finding.path.at(-1)))) return TIE.none;
    if ((nameMatch ?? 0) >= RELATED_NAME || this.isNameInUrl(claim)) return TIE.addressAndName;
    if (nameMatch === null || isTwiceTied || namesTheProduct(finding.path)) return TIE.address;
    // An item in a list with the product's id but another name is an add-on, such as a warranty.
    return this.hasHeading && typeof finding.path.at(-1) === 'number' && !isViewEvent(finding)
      ? TIE.none
      : TIE.plausible;
  }

  private tieByName(claim: Claim): number {
    const { finding, nameMatch } = claim;
    const isCalledProduct = namesTheProduct(finding.path);
    let tie: number = TIE.none;
    if ((nameMatch ?? 0) >= SAME_NAME || (isCalledProduct && this.isNameInUrl(claim))) tie = TIE.name;
    else if (isViewEvent(finding)) tie = TIE.plausible;
    else if (isCalledProduct) {
      // Each tile of a listing has a `data-product`, and apps keep products of their own.
      const needsName = finding.payload.label.startsWith('@') || (this.hasHeading && nameMatch !== null);
      if (!needsName || (nameMatch ?? 0) >= RELATED_NAME) tie = TIE.plausible;
    }
    return tie > TIE.none && sitsElsewhere(finding) ? TIE.none : tie;
  }

  /**
   * Whether a segment of the URL spells the name. A page that is rendered in the browser has no heading to compare
   * with.
   */
  private isNameInUrl({ clues }: Claim): boolean {
    return (
      clues.name !== null && clues.name.length > LONGEST_ACCIDENTAL_MATCH && this.slugs.has(comparableText(clues.name))
    );
  }
}
