import type { Field, FieldValue, MoneyRole, Source } from './fields.js';
import type { RevisionCode, Stage } from './reasons.js';

/** One source's proposal for one field. The resolver chooses among candidates, and never modifies one. */
export type Candidate = Readonly<DraftCandidate>;

/** A candidate while its source is still at work on it. */
export interface DraftCandidate {
  field: Field;
  /** Normalised. An amount is a plain decimal string without trailing zeros. */
  value: FieldValue;
  raw: string;
  source: Source;
  /** A JSON path or CSS path that stays the same across a shop's pages. */
  location: string;
  /** Set on `price` candidates. */
  role?: MoneyRole;
  /** The page's words at a visible amount, such as "with club card". */
  label?: string;
  /** The currency code or sign that the source gives with this amount. */
  currency?: string;
  /** Other ways to read an amount (cents or units, `45.000`) or a currency sign, which the rest of the page settles. */
  otherReadings?: string[];
  /** A loose guess or a fallback rule: it has a lower prior and cannot raise a conflict against a credible value. */
  weak?: boolean;
  /** A `secondary` amount that the visible page marks almost as clearly as its main price. */
  isRunnerUp?: boolean;
  /**
   * Why the visible price may not be the product's plain price: it has a `label` that may restrict it, or it may be the
   * price of an `extra`.
   */
  caveat?: 'label' | 'extra';
  /** A visible amount in the main price's box that stands before it. */
  comesFirst?: boolean;
  /** A visible sold-out notice with no usable buy button, which outranks any score. */
  decisive?: boolean;
  /** The page has a sign of being sold out that a style sheet may hide, or shows both states. */
  mayBeDormant?: boolean;
  /** The markup types this seller as a person. */
  isPerson?: boolean;
  /** A stage took it out of the vote. Only an explanation still shows it. */
  isWithdrawn?: boolean;
  /** Set on the copy that a stage made of the candidate `from`. */
  revision?: { stage: Stage; code: RevisionCode; from: Candidate };
}

export interface DescribedVariant {
  location: string;
  /** The shop's own id for the variant. */
  id: string | null;
  url: string | null;
  /** Option name to value, as a shopper reads them. */
  options: Record<string, string>;
  /** Query or fragment parameters that together select it, such as `attribute_pa_size=xl`. */
  urlParameters: Record<string, string>;
  /** `selected` when the page shows it as chosen, `default` when it is only named as the default. */
  state: 'selected' | 'default' | null;
  /** The price that the page shows does not apply to this variant, for example because it has a surcharge. */
  isPricedApart?: boolean;
  /** What its options add to the product's price; negative for a reduction. */
  surcharge?: string;
  candidates: Candidate[];
}

export interface OptionPicker {
  name: string;
  choices: { label: string; value: string | null; selected: boolean }[];
}

/** One product as one source describes it. It may turn out to be an upsell. */
export interface DescribedProduct {
  source: Source;
  location: string;
  /** What the format itself says: the page's `own` product, an `other` (list item, upsell), or nothing. */
  standing: 'own' | 'unknown' | 'other';
  /** URLs, paths or slugs that the source gives for it. */
  urls: string[];
  candidates: Candidate[];
  variants: DescribedVariant[];
  /** The shop's id for a family of variants that may each have their own page. */
  groupKey?: string;
  /** The page's option pickers. They name and select variants, but do not say which combinations exist. */
  pickers?: OptionPicker[];
  /** The product has more variants than this source lists, or may have. */
  isListCut?: boolean;
}
