import type { Candidate, DescribedProduct, DescribedVariant, DraftCandidate } from '../model/candidate.js';
import { AMOUNT_FIELDS, type Field, type Source } from '../model/fields.js';
import { LimitExceeded, PAGE_LIMITS } from '../model/limits.js';
import type { Page } from '../page/page.js';
import { currenciesOfSign, isCurrencyCode } from '../values/currency.js';
import { parseMarkupAmount } from '../values/price-text.js';
import { normalise } from './normalisers.js';

export type RawValue = string | number | boolean | readonly string[] | null | undefined;
export type CandidateTraits = Pick<
  Candidate,
  | 'role'
  | 'label'
  | 'isRunnerUp'
  | 'currency'
  | 'otherReadings'
  | 'weak'
  | 'caveat'
  | 'comesFirst'
  | 'decisive'
  | 'isPerson'
>;

/** What the markup says about the page as a whole. */
export interface Declarations {
  /** The top-level schema.org types, in lower case. */
  types: Set<string>;
  /** The addresses in an `ItemList`. */
  listedUrls: string[];
}

/** An amount that was read from text for shoppers, by the page's locale. */
export interface ShownAmount {
  amount: string;
  otherReadings: string[];
  currencyRaw: string | null;
  raw: string;
}

const LONGEST_RAW = 200;

/** Turns one source's raw values into candidates, so that every source normalises a field the same way. */
export class Proposals {
  private count = 0;

  constructor(
    readonly page: Page,
    readonly source: Source,
    /** Shown by `--explain`, such as a block that could not be read. */
    readonly notes: string[],
    readonly declared: Declarations = { types: new Set(), listedUrls: [] },
  ) {}

  product(location: string, standing: DescribedProduct['standing']): DescribedProduct {
    return { source: this.source, location, standing, urls: [], candidates: [], variants: [] };
  }

  /** Adds an empty variant to the product. */
  variant(product: DescribedProduct, location: string): DescribedVariant {
    if (product.variants.length >= PAGE_LIMITS.variants) throw new LimitExceeded('variants', PAGE_LIMITS.variants);
    const variant: DescribedVariant = {
      location,
      id: null,
      url: null,
      options: {},
      urlParameters: {},
      state: null,
      candidates: [],
    };
    product.variants.push(variant);
    return variant;
  }

  /**
   * Adds a candidate, unless the value is missing, a placeholder or not of the field's kind. Amounts are
   * read as markup writes them; a sign in one is proposed as the currency too.
   */
  add(
    subject: { candidates: Candidate[] },
    field: Field,
    raw: RawValue,
    location: string,
    traits: CandidateTraits = {},
  ): DraftCandidate | null {
    if (raw === null || raw === undefined || raw === '') return null;
    if (!AMOUNT_FIELDS.has(field)) {
      const normalised = this.read(field, raw);
      return normalised && this.push(subject, { field, raw: String(raw), location, ...normalised, ...traits });
    }
    if (typeof raw !== 'string' && typeof raw !== 'number') return null;
    const parsed = parseMarkupAmount(raw, { locale: this.page.locale ?? undefined });
    return parsed && this.addShownAmount(subject, field, { raw: String(raw), ...parsed }, location, traits);
  }

  addShownAmount(
    subject: { candidates: Candidate[] },
    field: Field,
    { amount, otherReadings, currencyRaw, raw }: ShownAmount,
    location: string,
    traits: CandidateTraits = {},
  ): DraftCandidate | null {
    if (amount === '0' && field !== 'price') return null;
    const role = field !== 'price' ? undefined : amount === '0' ? 'placeholder' : (traits.role ?? 'selling');
    if (role === 'selling') this.add(subject, 'currency', currencyRaw, location, { weak: traits.weak });
    const currency = traits.currency ?? currencyRaw ?? undefined;
    return this.push(subject, { field, value: amount, raw, location, otherReadings, ...traits, role, currency });
  }

  private push(subject: { candidates: Candidate[] }, proposed: Omit<Candidate, 'source'>): Candidate {
    if (++this.count > PAGE_LIMITS.candidates) throw new LimitExceeded('candidates', PAGE_LIMITS.candidates);
    const candidate = candidateOf(this.source, proposed);
    subject.candidates.push(candidate);
    return candidate;
  }

  private read(field: Field, raw: NonNullable<RawValue>): Pick<Candidate, 'value' | 'otherReadings'> | null {
    if (field === 'currency') return readCurrency(String(raw).trim());
    const value = normalise(field, raw, this.page);
    return value === null ? null : { value };
  }
}

/** Every candidate has every key, since V8 compiles the resolver again for each new shape of object that it meets. */
function candidateOf(source: Source, proposed: Omit<Candidate, 'source'>): Candidate {
  return {
    source,
    field: proposed.field,
    value: proposed.value,
    raw: proposed.raw.slice(0, LONGEST_RAW),
    location: proposed.location,
    role: proposed.role,
    label: proposed.label,
    currency: proposed.currency,
    otherReadings: proposed.otherReadings,
    weak: proposed.weak,
    isRunnerUp: proposed.isRunnerUp,
    caveat: proposed.caveat,
    comesFirst: proposed.comesFirst,
    decisive: proposed.decisive,
    mayBeDormant: proposed.mayBeDormant,
    isPerson: proposed.isPerson,
    isWithdrawn: undefined,
    revision: undefined,
  } satisfies Record<keyof Candidate, unknown>;
}

/**
 * An ambiguous sign stays as it is, with its meanings as other readings, for the resolver to settle.
 * A made-up code is kept too, so that validation can name it.
 */
export function readCurrency(raw: string): Pick<Candidate, 'value' | 'otherReadings'> | null {
  const code = raw.toUpperCase();
  if (isCurrencyCode(code)) return { value: code };
  const meanings = currenciesOfSign(raw);
  if (meanings.length > 1) return { value: raw, otherReadings: [...meanings] };
  if (meanings[0]) return { value: meanings[0] };
  return /^[A-Z]{3}$/.test(raw) ? { value: raw } : null;
}
