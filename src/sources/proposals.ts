import type { Candidate, DescribedProduct, DescribedVariant } from '../model/candidate.js';
import { AMOUNT_FIELDS, type Field, type FieldValue, type Source } from '../model/fields.js';
import { LimitExceeded, PAGE_LIMITS } from '../model/limits.js';
import type { Page } from '../page/page.js';
import { resolveUrl } from '../page/urls.js';
import { parseAvailability } from '../values/availability.js';
import { parseCondition } from '../values/condition.js';
import { currenciesOfSign, isCurrencyCode } from '../values/currency.js';
import { parseGtin, parseIdentifier } from '../values/identifiers.js';
import { parseMarkupAmount } from '../values/price-text.js';
import { isPlaceholder, plainText } from '../values/text.js';

export type RawValue = string | number | boolean | readonly string[] | null | undefined;
export type CandidateTraits = Pick<
  Candidate,
  'role' | 'currency' | 'otherReadings' | 'weak' | 'caveat' | 'comesFirst' | 'decisive' | 'isPerson'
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
const LONGEST_TEXT = { name: 500, brand: 100, seller: 200, description: 20_000 } as const;
const LONGEST_LIST = 100;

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
  ): Candidate | null {
    if (raw === null || raw === undefined || raw === '') return null;
    if (!AMOUNT_FIELDS.has(field)) {
      const normalised = this.read(field, raw);
      return normalised && this.push(subject, { field, raw: String(raw), location, ...normalised, ...traits });
    }
    if (typeof raw !== 'string' && typeof raw !== 'number') return null;
    const parsed = parseMarkupAmount(raw, { locale: this.page.locale ?? undefined });
    return parsed && this.addShownAmount(subject, field, { ...parsed, raw: String(raw) }, location, traits);
  }

  addShownAmount(
    subject: { candidates: Candidate[] },
    field: Field,
    { amount, otherReadings, currencyRaw, raw }: ShownAmount,
    location: string,
    traits: CandidateTraits = {},
  ): Candidate | null {
    if (amount === '0' && field !== 'price') return null;
    const role = field !== 'price' ? undefined : amount === '0' ? 'placeholder' : (traits.role ?? 'selling');
    if (role === 'selling') this.add(subject, 'currency', currencyRaw, location, { weak: traits.weak });
    const currency = traits.currency ?? currencyRaw ?? undefined;
    return this.push(subject, { field, value: amount, raw, location, otherReadings, ...traits, role, currency });
  }

  private push(subject: { candidates: Candidate[] }, proposed: Omit<Candidate, 'source'>): Candidate {
    if (++this.count > PAGE_LIMITS.candidates) throw new LimitExceeded('candidates', PAGE_LIMITS.candidates);
    const candidate: Candidate = { ...proposed, raw: proposed.raw.slice(0, LONGEST_RAW), source: this.source };
    subject.candidates.push(candidate);
    return candidate;
  }

  private read(field: Field, raw: NonNullable<RawValue>): Pick<Candidate, 'value' | 'otherReadings'> | null {
    if (field === 'currency') return readCurrency(String(raw).trim());
    const value = this.normalise(field, raw);
    return value === null ? null : { value };
  }

  private normalise(field: Field, raw: NonNullable<RawValue>): FieldValue | null {
    if (field === 'images' || field === 'breadcrumbs') {
      const items = (typeof raw === 'object' ? raw : [String(raw)]).slice(0, LONGEST_LIST);
      const values = items.map((item) =>
        field === 'images' ? this.readImage(item) : readText(item, LONGEST_TEXT.name),
      );
      const list = [...new Set(values.filter((value) => value !== null))];
      return list.length > 0 ? list : null;
    }
    const text = String(raw).trim();
    switch (field) {
      case 'name':
      case 'brand':
      case 'seller':
      case 'description':
        return typeof raw === 'boolean' ? null : readText(text, LONGEST_TEXT[field]);
      case 'availability':
        return parseAvailability(typeof raw === 'boolean' ? raw : text);
      case 'gtin':
        return parseGtin(text);
      case 'condition':
        return parseCondition(text);
      case 'image':
        return this.readImage(text);
      case 'taxIncluded':
        return /^(.*\/)?(true|1|yes)$/i.test(text) ? true : /^(.*\/)?(false|0|no)$/i.test(text) ? false : null;
      case 'rating':
        return readRating(text);
      case 'reviewCount':
        return readCount(text);
      default:
        return typeof raw === 'boolean' ? null : parseIdentifier(text);
    }
  }

  private readImage(text: string): string | null {
    return isPlaceholder(text) ? null : (resolveUrl(text, this.page.baseUrl)?.href ?? null);
  }
}

function readText(raw: string, longest: number): string | null {
  const text = plainText(raw.slice(0, longest * 5)).slice(0, longest);
  return text && !isPlaceholder(text) ? text : null;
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

function readRating(text: string): number | null {
  const rating = Number.parseFloat(text.replace(',', '.'));
  return rating > 0 && rating <= 5 ? Math.round(rating * 100) / 100 : null;
}

function readCount(text: string): number | null {
  const digits = /\d{1,3}(?:[ ,.]\d{3}(?!\d)){1,2}|\d{1,9}/.exec(text)?.[0];
  return digits ? Number(digits.replace(/\D/g, '')) : null;
}
