import type { Candidate, DescribedProduct, DraftCandidate } from '../../model/candidate.js';
import { identityOf } from '../../page/identity.js';
import { compareAmounts } from '../../values/money.js';
import type { Proposals } from '../proposals.js';
import { isTracking, isViewEvent } from './clues.js';
import { containFault } from './contain-fault.js';
import { Members } from './generic/field-keys.js';
import { describeGenericProduct } from './generic/product.js';
import { type Claim, preference, TIE } from './ownership.js';
import { locationOf } from './state-path.js';
import { listOf } from './state-value.js';
import { ProductSubject } from './subject.js';

/** State often repeats its product many times, so only the best few copies are read. */
const MOST_READ = 40;
const MOST_KEPT = 10;
const APP_STATE = /next|nuxt|state|remix|router|apollo|redux|relay|preload|initial|server|hydrat|^__/i;
const MOST_VARIANTS_KEPT = 1_000;

interface Description {
  claim: Claim;
  product: DescribedProduct;
}

/** Turns claims into descriptions. Only those most closely tied to the page give candidates that are not weak. */
export function describeClaims(claims: Claim[], proposals: Proposals, prefersCents: boolean): DescribedProduct[] {
  const kept: Description[] = [];
  const seenSignatures = new Set<string>();
  let variantCount = 0;
  for (const claim of claims.slice(0, MOST_READ)) {
    // Copies of a very long list would only use up the page's allowance of candidates.
    if (kept.length === MOST_KEPT || variantCount > MOST_VARIANTS_KEPT) break;
    if (claim.finding.shape) {
      // Every app on a Shopify page prints its own copy of the product.
      const copy = `${claim.clues.ids.join()} ${listOf(claim.finding.node.variants).length} ${Object.keys(claim.finding.node).join()}`;
      if (seenSignatures.has(copy)) continue;
      seenSignatures.add(copy);
    }
    const product = containFault(proposals.notes, () => describeClaim(claim, proposals, prefersCents));
    if (!product) continue;
    variantCount += product.variants.length;
    const summary = signatureOfDescription(product);
    if (seenSignatures.has(summary) || !hasOfferData(product)) continue;
    seenSignatures.add(summary);
    kept.push({ claim, product });
  }
  keepOneListOfVariants(kept);
  weakenRivals(kept);
  return kept.map(({ product }) => product);
}

function describeClaim(claim: Claim, proposals: Proposals, prefersCents: boolean): DescribedProduct {
  const { finding, tie, clues } = claim;
  const identity = identityOf(proposals.page);
  // A search page's heading may be the very name of its first result.
  const isOwn =
    tie > TIE.name || (tie === TIE.name && (typeof finding.path.at(-1) !== 'number' || isViewEvent(finding)));
  const product = proposals.product(locationOf(finding.path, identity), isOwn ? 'own' : 'unknown');
  product.urls = clues.urls.filter((url) => identity.matchUrl(url) === 'same');
  const subject = new ProductSubject(proposals, product, isLoose(claim));
  if (finding.shape) finding.shape.describe(subject, finding);
  else describeGenericProduct(subject, finding.node, prefersCents);
  compareWithVariants(product);
  return product;
}

/**
 * Whether the claim gives only weak candidates. Tracking snippets look like products, but often carry a net price or
 * the shop's base currency.
 */
function isLoose({ finding, tie, nameMatch }: Claim): boolean {
  if (tie <= TIE.plausible) return true;
  if (finding.shape) return false;
  const { node, payload, path } = finding;
  if (isTracking(finding) || node['@type'] !== undefined) return true;
  if (tie === TIE.name ? typeof path.at(-1) === 'number' : nameMatch === null) return true;
  const isAppState =
    payload.isGraph || APP_STATE.test(payload.label) || /json/.test(payload.element.attribs.type ?? '');
  return !isAppState && new Members(node).all('variants').length === 0;
}

function sellingPrice({ candidates }: { candidates: Candidate[] }): Candidate | undefined {
  return candidates.find(({ role }) => role === 'selling');
}

/**
 * A product's price that equals its cheapest variant's is the start of a range. If no variant has that price, both are
 * doubtful: the variants' amounts may be surcharges, or written in another unit.
 */
function compareWithVariants(product: DescribedProduct): void {
  const price = sellingPrice(product);
  const ofVariants = product.variants.flatMap((variant) => sellingPrice(variant) ?? []);
  if (!price || ofVariants.every(({ value }) => value === price.value)) return;
  if (!ofVariants.some(({ value }) => value === price.value)) {
    weaken([price, ...ofVariants]);
    return;
  }
  if (ofVariants.some(({ value }) => compareAmounts(value as string, price.value as string) < 0)) return;
  const { role: _, ...bound } = price;
  const others = product.candidates.filter((candidate) => candidate !== price && candidate.field !== 'regularPrice');
  product.candidates = [...others, { ...bound, field: 'lowPrice' }];
}

function signatureOfDescription({ candidates, variants }: DescribedProduct): string {
  const summarise = (list: Candidate[]): string => list.map(({ field, raw }) => field + raw).join();
  return `${summarise(candidates)} ${variants.length} ${summarise(variants[0]?.candidates ?? [])}`;
}

function hasOfferData({ candidates, variants }: DescribedProduct): boolean {
  return variants.length > 0 || candidates.some(({ field }) => /price|sku|gtin|availability/i.test(field));
}

/**
 * Variant lists of a known platform share their ids and can be joined, so all are kept. Of other lists, only the best
 * is.
 */
function keepOneListOfVariants(kept: Description[]): void {
  const listing = kept.filter(({ product }) => product.variants.length > 0);
  const known = listing.filter(({ claim }) => claim.finding.shape && claim.tie > TIE.plausible);
  const chosen = known.length > 0 ? known : [listing.find(({ claim }) => !isTracking(claim.finding)) ?? listing[0]];
  for (const description of listing) if (!chosen.includes(description)) description.product.variants = [];
}

/**
 * Marks objects of no known platform as weak when they disagree on the price. They are usually other markets, sellers
 * or variants, and should not count as a conflict.
 */
function weakenRivals(kept: Description[]): void {
  const priced = kept.filter(({ product }) => sellingPrice(product) && !sellingPrice(product)?.weak);
  const [best] = priced;
  if (!best) return;
  const rivals = priced.filter(({ product }) => sellingPrice(product)?.value !== sellingPrice(best.product)?.value);
  const isTied = rivals.some(
    ({ claim }) => claim.tie === best.claim.tie && preference(claim) === preference(best.claim),
  );
  const hasKnownShape = kept.some(({ claim }) => claim.finding.shape && claim.tie > TIE.plausible);
  for (const description of kept) {
    const isOutranked = !description.claim.finding.shape && (hasKnownShape || description !== best);
    if (!isOutranked && !rivals.includes(description) && !(isTied && priced.includes(description))) continue;
    weaken(description.product.candidates);
  }
}

function weaken(candidates: DraftCandidate[]): void {
  for (const candidate of candidates) candidate.weak = true;
}
