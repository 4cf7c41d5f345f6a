import type { Candidate } from '../model/candidate.js';
import { MARKUP_SOURCES } from '../model/fields.js';
import type { ExcuseCode } from '../model/reasons.js';
import { identityOf } from '../page/identity.js';
import type { Page } from '../page/page.js';
import { comparableText } from '../values/text.js';
import { type Claims, candidatesFor, type Subjects } from './decide.js';
import type { Ballot } from './vote.js';

/** A SKU such as `red-steel-kettle`. Review apps give the last part of the page's URL as the SKU. */
const SLUG = /^[a-z]{3,}(-[a-z]{2,})+$/;

/** Shops number one product in several ways at once, so two SKUs conflict only when they are of one kind. */
export function skuClaims(candidates: Candidate[], subjects: Subjects, hasVariants: boolean): Claims {
  const reconcile = (winner: Ballot, rival: Ballot): ExcuseCode | undefined => {
    const [won, lost] = [comparableText(String(winner.value)), comparableText(String(rival.value))];
    if (hasVariants || won.includes(lost) || lost.includes(won)) return 'parent-and-variant-sku';
    const otherIds = (['productId', 'gtin', 'mpn'] as const).flatMap((field) => candidatesFor(field, subjects));
    const bare = (id: string): string => id.replace(/^0+/, '');
    if (otherIds.some(({ value }) => [won, lost].map(bare).includes(bare(comparableText(String(value)))))) {
      return 'repeats-other-identifier';
    }
    if ([winner, rival].some(({ value }) => SLUG.test(String(value)))) return 'slug';
    if (identifierShape(won) !== identifierShape(lost)) return 'internal-number';
    return isDeclared(winner) && isDeclared(rival) ? undefined : 'several-skus';
  };
  return { candidates, reconcile };
}

/** A barcode in the running text or the state can be a pack's or an accessory's, so it never outweighs markup. */
export function gtinClaims(candidates: Candidate[], hasVariants: boolean): Claims {
  const reconcile = (_: Ballot, rival: Ballot): ExcuseCode | undefined => {
    if (hasVariants) return 'other-variants-gtin';
    return rival.candidates.every(({ source, weak }) => source === 'heuristic' || weak)
      ? 'several-barcodes'
      : undefined;
  };
  return { candidates, reconcile };
}

/** Of a page's several internal ids, the one in its address is the product's. */
export function productIdClaims(page: Page, subjects: Subjects): Claims {
  const candidates = candidatesFor('productId', subjects);
  const elsewhere = candidates.filter(
    ({ value, source }) => source !== 'selector' && !identityOf(page).hasIdInUrl(String(value)),
  );
  const excused = elsewhere.length < candidates.length ? elsewhere : [];
  return { candidates, excused: new Map(excused.map((id) => [id, { code: 'other-id-in-address' }])) };
}

function isDeclared({ sources }: Ballot): boolean {
  return sources.some((source) => source === 'selector' || MARKUP_SOURCES.includes(source));
}

function identifierShape(identifier: string): string {
  return /^\d+$/.test(identifier) ? `${identifier.length} digits` : 'code';
}
