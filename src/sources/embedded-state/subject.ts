import type { DescribedProduct, DescribedVariant, DraftCandidate } from '../../model/candidate.js';
import type { Field } from '../../model/fields.js';
import { resolveUrl } from '../../page/urls.js';
import { shiftAmount } from '../../values/money.js';
import { plainText } from '../../values/text.js';
import type { CandidateTraits, Proposals } from '../proposals.js';
import { scalarOf, stringOf } from './state-value.js';

export type AmountField = 'price' | 'regularPrice' | 'lowPrice' | 'highPrice';

export interface AmountTraits extends Pick<CandidateTraits, 'role' | 'weak'> {
  /** The decimal places that the number leaves out: 2 for cents. */
  places?: number;
  /** Another number of places that it may leave out. */
  otherPlaces?: number;
}

const LONGEST_OPTION = 100;

/** A product or a variant that is being described. Keys are given from the subject's own object. */
export class Subject<Target extends DescribedProduct | DescribedVariant = DescribedProduct | DescribedVariant> {
  constructor(
    readonly proposals: Proposals,
    readonly target: Target,
    /** Every candidate proposed for it is marked as weak. */
    readonly isLoose: boolean,
  ) {}

  add(field: Field, value: unknown, key: string, traits: CandidateTraits = {}): DraftCandidate | null {
    const isTextList =
      Array.isArray(value) && (field === 'images' || field === 'specifications' || field === 'features');
    const raw = typeof value === 'boolean' ? value : isTextList ? (value as string[]) : scalarOf(value);
    const { weak, ...others } = traits;
    const location = `${this.target.location}.${key}`;
    return this.proposals.add(
      this.target,
      field,
      raw,
      location,
      weak || this.isLoose ? { weak: true, ...others } : others,
    );
  }

  amount(
    field: AmountField,
    value: unknown,
    key: string,
    { places = 0, otherPlaces, ...traits }: AmountTraits = {},
  ): void {
    const candidate = this.add(field, scalarOf(value), key, traits);
    if (!candidate || candidate.value === '0') return;
    const written = candidate.value as string;
    if (places !== 0) candidate.value = shiftAmount(written, -places);
    if (otherPlaces !== undefined) candidate.otherReadings = [shiftAmount(written, -otherPlaces)];
  }

  /** Proposes the list price only when it is above the selling price, since platforms fill it in either way. */
  prices(selling: [unknown, string], regular: [unknown, string], traits: AmountTraits = {}): void {
    this.amount('price', ...selling, traits);
    if (Number(regular[0]) > Number(selling[0])) this.amount('regularPrice', ...regular, traits);
  }

  images(urls: (string | null)[], key: string): void {
    const list = urls.filter((url) => url !== null);
    this.add('image', list[0], key);
    if (list.length > 1) this.add('images', list, key);
  }

  has(field: Field): boolean {
    return this.target.candidates.some((candidate) => candidate.field === field);
  }
}

export class ProductSubject extends Subject<DescribedProduct> {
  /** `parameter` is the name under which a URL selects the variant by its id. */
  variant(key: string, id: unknown, parameter?: string): VariantSubject {
    const variant = this.proposals.variant(this.target, `${this.target.location}.${key}`);
    variant.id = stringOf(id);
    if (parameter && variant.id) variant.urlParameters[parameter] = variant.id;
    return new VariantSubject(this.proposals, variant, this.isLoose);
  }
}

export class VariantSubject extends Subject<DescribedVariant> {
  option(name: unknown, value: unknown): void {
    const [label, choice] = [name, value].map((text) => plainText(stringOf(text)?.slice(0, LONGEST_OPTION) ?? ''));
    if (!label || !choice || label === '__proto__' || choice === 'Default Title') return;
    this.target.options[label.replace(/\s?:$/, '')] = choice;
  }

  link(reference: unknown): void {
    this.target.url = resolveUrl(stringOf(reference) ?? undefined, this.proposals.page.baseUrl)?.href ?? null;
  }
}
