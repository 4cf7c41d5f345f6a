import { wordOverlap } from '../identity/names.js';
import type { DescribedProduct, DescribedVariant } from '../model/candidate.js';
import type { Field } from '../model/fields.js';
import { identityOf } from '../page/identity.js';
import { layoutOf } from '../page/layout/layout.js';
import type { Page } from '../page/page.js';
import { comparableText, wordsOf } from '../values/text.js';

const WEIGHTS = {
  name: 3,
  sameUrl: 3,
  otherUrl: -1.8,
  idInUrl: 2,
  alone: 0.9,
  aloneWithButton: 0.1,
  priced: 0.1,
} as const;
/**
 * The score at which a product matches the page. A matching URL reaches it, as does a third of the name, or one word of
 * the heading if the product is its source's only one.
 */
const MATCHED = 1;
/** The higher score that is needed when a source describes several products. */
const MATCHED_AMONG_MANY = 2;
/** A product with no name to compare gets `UNCOMPARED_NAME_MATCH` only if its source describes at most this many. */
const FEW_RIVALS = 3;
const UNCOMPARED_NAME_MATCH = 0.1;
/**
 * This many Products with one name and different SKUs are taken for variants. Two are enough if their names add
 * different options, as "Kettle - Large" does.
 */
const FEWEST_SAME_NAMED = 3;

interface Rated {
  product: DescribedProduct;
  name: string;
  url: 'same' | 'other' | null;
  score: number;
}

/** The descriptions that are about the page's own product: those that match its address, heading and title. */
export function findOwnDescriptions(page: Page, products: DescribedProduct[]): DescribedProduct[] {
  const own = products.filter(({ standing }) => standing === 'own');
  const left: DescribedProduct[] = [];
  for (const source of new Set(products.map((product) => product.source))) {
    const described = products.filter((product) => product.source === source && product.standing !== 'other');
    const named = described.filter((product) => firstValueOf(product, 'name') !== '');
    const isAlone = new Set(named.map((product) => firstValueOf(product, 'name'))).size <= 1;
    const rated = described
      .filter(({ standing }) => standing === 'unknown')
      .map((product) => rate(page, product, isAlone, described.length));
    const matched = matchedAmong(
      rated,
      named.find(({ standing }) => standing === 'own'),
    );
    own.push(...foldIntoVariants(matched));
    const kept = new Set(matched.map(({ product }) => product));
    left.push(...rated.map(({ product }) => product).filter((product) => !kept.has(product)));
  }
  const identifiers = new Set(own.flatMap(identifierValuesOf));
  return [
    ...own,
    ...left.filter(
      (product) => identifierValuesOf(product).some((id) => identifiers.has(id)) && product.variants.length === 0,
    ),
  ];
}

function rate(page: Page, product: DescribedProduct, isAlone: boolean, rivals: number): Rated {
  const identity = identityOf(page);
  const heading = layoutOf(page).name;
  const name = withoutOption(firstValueOf(product, 'name'), heading);
  const matches = [...product.urls, ...product.variants.flatMap(({ url }) => url ?? [])].map((url) =>
    identity.matchUrl(url),
  );
  const url = matches.includes('same') ? 'same' : matches.includes('other') ? 'other' : null;
  const nameMatch = Math.max(
    identity.matchName(name),
    heading ? wordOverlap(new Set(wordsOf(name)), new Set(wordsOf(heading))) : 0,
  );
  const hasNothingToCompare = name === '' || (!heading && !page.title);
  let score = WEIGHTS.name * (hasNothingToCompare && rivals <= FEW_RIVALS ? UNCOMPARED_NAME_MATCH : nameMatch);
  if (url) score += url === 'same' ? WEIGHTS.sameUrl : WEIGHTS.otherUrl;
  if (identifierValuesOf(product).some((id) => identity.hasIdInUrl(id))) score += WEIGHTS.idInUrl;
  if (isAlone)
    score += WEIGHTS.alone + (url !== 'other' && layoutOf(page).buttons.length > 0 ? WEIGHTS.aloneWithButton : 0);
  if (product.variants.length > 0 || firstValueOf(product, 'price')) score += WEIGHTS.priced;
  return { product, name: comparableText(name), url, score: score - (isAlone ? 0 : MATCHED_AMONG_MANY - MATCHED) };
}

/** Drops an option from a name, so that "Kettle - Large" matches the heading "Kettle". */
function withoutOption(name: string, heading: string | null): string {
  return heading && name.startsWith(heading) && /^(\s[-–|]\s|,\s|\s\()/.test(name.slice(heading.length))
    ? heading
    : name;
}

/** The best match of one source, and the blocks that describe the same thing again. */
function matchedAmong(rated: Rated[], known: DescribedProduct | undefined): Rated[] {
  const matches = rated.filter(({ score }) => score >= MATCHED).sort((a, b) => b.score - a.score);
  const best = known ? { product: known, name: comparableText(firstValueOf(known, 'name')), url: null } : matches[0];
  if (!best) return [];
  const ids = new Set(identifierValuesOf(best.product));
  return matches.filter(({ product, name, url }) => {
    if (product === best.product || identifierValuesOf(product).some((id) => ids.has(id))) return true;
    if (url === 'other') return false;
    const isOtherThing = ids.size > 0 && firstValueOf(product, 'sku') !== '';
    return name === '' || best.name === '' || name === best.name || (url === 'same' && !isOtherThing);
  });
}

/** Turns Products that share a name and differ in SKU into the variants of one product. */
function foldIntoVariants(matched: Rated[]): DescribedProduct[] {
  const products = matched.map(({ product }) => product);
  const sameNamed = products.filter((product) => product.variants.length === 0 && firstValueOf(product, 'sku') !== '');
  const [first] = sameNamed;
  const countOf = (field: Field): number => new Set(sameNamed.map((product) => firstValueOf(product, field))).size;
  const isNamedPair =
    countOf('sku') === 2 && countOf('name') === 2 && new Set(matched.map(({ name }) => name)).size === 1;
  if (!first || (countOf('sku') < FEWEST_SAME_NAMED && !isNamedPair)) return products;
  const variants = sameNamed.map(
    ({ location, candidates }): DescribedVariant => ({
      location,
      candidates,
      id: null,
      url: null,
      options: {},
      urlParameters: {},
      state: null,
    }),
  );
  const shared = first.candidates.filter(({ field }) => !/price|availability|sku|gtin|mpn/i.test(field));
  const folded = new Set(sameNamed);
  return [{ ...first, candidates: shared, variants }, ...products.filter((product) => !folded.has(product))];
}

function identifierValuesOf({ candidates }: DescribedProduct): string[] {
  return candidates
    .filter(({ field }) => field === 'sku' || field === 'gtin' || field === 'productId')
    .map(({ value }) => String(value));
}

function firstValueOf({ candidates }: DescribedProduct, field: Field): string {
  return String(candidates.find((candidate) => candidate.field === field)?.value ?? '');
}
