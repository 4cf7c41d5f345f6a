import type { OwnProduct } from '../../config/own-products/schema.js';
import type { ComparedOffer, ComparisonRow, MatchKind } from '../../model/comparison.js';
import type { SkippedOutcome } from '../../model/outcome.js';
import type { ProductRecord } from '../../model/record.js';
import { addressKeyOf } from '../address-key.js';
import { type Match, settleMatches } from './choose-variant.js';
import { OwnIndex, partNumberKey } from './own-index.js';
import { type RivalOffer, rivalOffersOf } from './rival-offers.js';

export type SkippedRow = Pick<SkippedOutcome, 'url' | 'outcome' | 'reason'> & { duplicateOf: string | null };

const OTHER_PRODUCT = 'It leads to another product, or to several.';

/** Gathers the offers that match the user's own products from a run's rows, and keeps nothing else of them. */
export class Matcher {
  private readonly index: OwnIndex;
  private readonly matches = new Map<OwnProduct, Match[]>();
  /** Why one of the user's URLs gave no record, by its page key. */
  private readonly skipReasons = new Map<string, string>();
  /** The user's URLs that repeated a record, by that record's id. */
  private readonly repeats = new Map<string, string[]>();
  /** The product that one of the user's URLs led to, or `null` when there were several. */
  private readonly groupLedTo = new Map<string, string | null>();

  constructor(products: readonly OwnProduct[]) {
    this.index = new OwnIndex(products);
  }

  get needsSkippedRows(): boolean {
    return this.index.hasUrls;
  }

  /** All skipped rows must come before the records. */
  addSkipped({ url, reason, duplicateOf }: SkippedRow): void {
    const page = addressKeyOf(url);
    if (this.index.byPage(page).length === 0) return;
    if (duplicateOf) this.repeats.set(duplicateOf, [...(this.repeats.get(duplicateOf) ?? []), page]);
    else this.skipReasons.set(page, reason);
  }

  addRecord(record: ProductRecord, status: 'accepted' | 'quarantined'): void {
    const { index } = this;
    const page = index.hasUrls ? addressKeyOf(record.url) : null;
    const indirectUrls = page === null ? [] : this.indirectUrlsOf(record, page);
    for (const offer of rivalOffersOf(record, status)) {
      const add = (own: OwnProduct, by: MatchKind, more: Partial<Match> = {}): void => {
        const known = this.matches.get(own) ?? [];
        known.push({ offer, by, page: null, namesVariant: false, isIndirect: false, ...more });
        this.matches.set(own, known);
      };
      if (page !== null) {
        const ownPages = offer.ownUrls.map(addressKeyOf);
        for (const key of new Set([page, ...ownPages, ...indirectUrls])) {
          const [namesVariant, isIndirect] = [ownPages.includes(key), key !== page && !ownPages.includes(key)];
          for (const own of index.byPage(key)) {
            if (!isIndirect || !hasOtherIdentifiers(own, offer))
              add(own, 'url', { page: key, namesVariant, isIndirect });
          }
        }
      }
      for (const own of index.byGtin(offer.gtin)) add(own, 'gtin');
      for (const own of index.byMpn(record.brand, offer.mpn)) if (!hasOtherIdentifiers(own, offer)) add(own, 'mpn');
    }
  }

  /** Call it once for each product, after the last row. `isOurs` says which URLs this run was meant to crawl. */
  take(
    own: OwnProduct,
    isOurs: (url: string) => boolean,
  ): { offers: ComparedOffer[] } & Pick<ComparisonRow, 'missedUrls'> {
    const matches = (this.matches.get(own) ?? []).filter(
      ({ page, isIndirect }) => !isIndirect || this.groupLedTo.get(page ?? '') !== null,
    );
    this.matches.delete(own);
    const missedUrls = (own.urls ?? []).filter(isOurs).flatMap((url) => {
      const key = addressKeyOf(url);
      if (matches.some(({ page }) => page === key)) return [];
      const unskipped = this.groupLedTo.has(key) ? OTHER_PRODUCT : 'The run did not reach it.';
      return [{ url, reason: this.skipReasons.get(key) ?? unskipped }];
    });
    return { offers: settleMatches(own, matches), missedUrls };
  }

  /** The user's URLs that ended at this record without being its address, as after a redirect. */
  private indirectUrlsOf({ id, groupId, inputUrl }: ProductRecord, page: string): string[] {
    const indirectUrls = [...(this.repeats.get(id) ?? [])];
    const start = inputUrl === null ? page : addressKeyOf(inputUrl);
    // A start URL that gave no product itself is a listing, even if it lists only one.
    if (this.index.byPage(start).length > 0 && !this.skipReasons.has(start)) indirectUrls.push(start);
    for (const key of indirectUrls) {
      const isOnly = !this.groupLedTo.has(key) || this.groupLedTo.get(key) === groupId;
      this.groupLedTo.set(key, isOnly ? groupId : null);
    }
    return indirectUrls.filter((key) => this.groupLedTo.get(key) !== null);
  }
}

/**
 * Whether the GTINs or MPNs differ. Shops redirect an old product's URL to its successor, and give one MPN to several
 * packs.
 */
function hasOtherIdentifiers(own: OwnProduct, { gtin, mpn }: RivalOffer): boolean {
  if (own.gtin && gtin) return own.gtin !== gtin;
  return Boolean(own.mpn && mpn && partNumberKey(own.mpn) !== partNumberKey(mpn));
}
