import type { Candidate, DescribedProduct } from '../../model/candidate.js';
import { type MoneyRole, PAGE_SOURCES, type Source } from '../../model/fields.js';
import type { ShopEvidence } from '../../model/shop-profile.js';
import { layoutOf } from '../../page/layout/layout.js';
import { placedAmountsOf } from '../../page/layout/places.js';
import type { Page } from '../../page/page.js';
import { isInline } from '../../page/text.js';
import { closest } from '../../page/tree.js';
import { type LearnedReading, readLearned, readRoughly } from '../../sources/learned.js';
import { Proposals } from '../../sources/proposals.js';
import { compareAmounts } from '../../values/money.js';
import { hasWording } from '../../values/wording.js';
import { asProposed } from '../annotations.js';
import { candidatesFor } from '../decide.js';
import { amountOf, areInOtherCurrencies } from '../price/claims.js';
import type { Rules } from '../rules.js';

/** What the rest of the shop says about a page's product. */
export interface Testimony {
  /** Selling prices from cards and feeds. */
  elsewhere: Candidate[];
  learned: LearnedReading | null;
  /** An approximate reading of the layout. It is computed only if the exact places give no answer. */
  readRoughly(): Candidate[];
  /** The page's amounts that are followed on their line by words other than a note on tax, shipping or a saving. */
  captioned: string[];
}

const UNEXPLAINED: ReadonlySet<MoneyRole | undefined> = new Set(['selling', 'guess', 'secondary']);
const HARMLESS_NOTES = ['taxIncluded', 'taxExcluded', 'saving', 'shipping', 'selling'] as const;
const LOCATIONS = { card: "the product's card in a listing", feed: "the shop's feed" } as const;

/**
 * Whether the source is declared in the page (markup, meta tags, state or a selector) and not guessed from its look.
 */
export function isDeclaringSource(source: Source): boolean {
  return source !== 'heuristic' && (PAGE_SOURCES as readonly Source[]).includes(source);
}

/** Witnesses are not used under the `strict` policy, or when a site config's `trust` decides the price. */
export function usesWitnesses({ policy, site }: Rules): boolean {
  return policy !== 'strict' && !site?.trust?.price;
}

export function gatherTestimony(page: Page, { profile, pricesElsewhere = [] }: ShopEvidence, rules: Rules): Testimony {
  const isEnabled = (source: Source): boolean => !rules.site?.disabledSources?.includes(source);
  const elsewhere = pricesElsewhere.flatMap(({ source, price, currency }) => {
    const traits = { currency: currency ?? undefined };
    const added = new Proposals(page, source, []).add(
      { candidates: [] },
      'price',
      Number(price),
      LOCATIONS[source],
      traits,
    );
    return added && isEnabled(source) ? { ...added, raw: price } : [];
  });
  const layout = isEnabled('learned') ? profile?.layout : null;
  return {
    elsewhere,
    learned: layout ? readLearned(page, layout) : null,
    readRoughly: () => (layout ? readRoughly(page, layout) : []),
    captioned: elsewhere.length > 0 ? findCaptioned(page) : [],
  };
}

function findCaptioned(page: Page): string[] {
  const { pieces, amounts } = layoutOf(page);
  return placedAmountsOf(page).flatMap(({ shown: { amount, after, element, last } }) => {
    const [next, line] = [pieces[last + 1], closest(element, (part) => !isInline(part))];
    const isOnLine = next && !next.control && closest(next.element, (part) => !isInline(part)) === line;
    const words = `${after} ${isOnLine && !amounts.some(({ first }) => first === last + 1) ? next.text : ''}`;
    return /\p{L}{3}|[^\0-\u2fff]{2}/u.test(words) && !HARMLESS_NOTES.some((topic) => hasWording(words, topic))
      ? amount
      : [];
  });
}

/** The visible page's amounts, as far as they bear on whether a witness can be believed. */
export class ShownAmounts {
  private readonly amounts: Candidate[];

  constructor(descriptions: readonly DescribedProduct[]) {
    const visible = descriptions.filter(({ source }) => source === 'heuristic');
    this.amounts = [...candidatesFor('price', visible), ...candidatesFor('regularPrice', visible)];
  }

  /** Other amounts in the price's box that nothing explains. */
  rivalsOf(amount: unknown): Candidate[] {
    return this.amounts.filter(
      ({ field, role, weak, value }) => value !== amount && (field === 'price' ? role === 'secondary' && !weak : weak),
    );
  }

  /** Whether the visible page leads with this amount, without a caveat. */
  isPlainLead(amount: unknown): boolean {
    return this.amounts.some(
      (shown) => shown.value === amount && !shown.caveat && /^(selling|guess)$/.test(asProposed(shown).role ?? ''),
    );
  }

  /**
   * Whether the page labels the amount as a member's, an old or some other price. A mere guess at an old price does not
   * count.
   */
  isExplained(amount: unknown): boolean {
    const sameAmounts = this.amounts.filter(({ value }) => value === amount);
    const isLead = sameAmounts.some(({ role }) => role === 'selling');
    return !isLead && sameAmounts.some(({ field, role, weak }) => (field === 'price' ? !UNEXPLAINED.has(role) : !weak));
  }

  /**
   * A card advertises the lowest price that anyone pays. So it cannot confirm an amount that the page puts a condition
   * on, or shows beside a higher one that may be the price for everyone.
   */
  mayBeConditional(price: Candidate, isCaptioned: boolean): boolean {
    if (this.isExplained(price.value)) return true;
    if (
      this.amounts.some((shown) => shown.value === price.value && (shown.caveat || areInOtherCurrencies(shown, price)))
    )
      return true;
    const isShown = this.amounts.some(({ value }) => value === price.value);
    const mayBeForEveryone = ({ field, role, weak }: Candidate): boolean =>
      field === 'price' ? UNEXPLAINED.has(role) && (role !== 'secondary' || !weak) : !!weak && isCaptioned;
    return this.amounts.some(
      (other) => isShown && mayBeForEveryone(other) && compareAmounts(amountOf(other), amountOf(price)) > 0,
    );
  }
}
