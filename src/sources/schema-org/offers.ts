import type { Candidate } from '../../model/candidate.js';
import type { MoneyRole } from '../../model/fields.js';
import { layoutOf } from '../../page/layout/layout.js';
import type { Page } from '../../page/page.js';
import type { CandidateTraits, Proposals } from '../proposals.js';
import { proposeOfferDetails } from './attributes.js';
import { type Item, isItem, itemsOf, type Literal, literalOf, propertyTextOf, valuesOf } from './item.js';
import {
  amountOfOffer,
  findOutOfDate,
  isShownAsPayable,
  priceTypeOf,
  type Terms,
  termsOfSpecification,
} from './price-terms.js';

export interface Subject {
  candidates: Candidate[];
}

/** A product's single offers and the aggregates that hold or summarise them. */
export function offerItemsOf(product: Item, page: Page): { offers: Item[]; aggregates: Item[] } {
  const listed = itemsOf(product, 'offers', 'offer', 'offerdetails', 'aggregateoffer');
  const hasOwnPrice = ['price', 'pricespecification', 'availability'].some((name) => product.properties.has(name));
  const all = [...new Set([...listed, ...listed.flatMap((offer) => itemsOf(offer, 'offers'))])].filter((offer) =>
    belongsToProduct(offer, product, page),
  );
  const aggregates = all.filter((offer) => offer.types.includes('aggregateoffer') || offer.properties.has('lowprice'));
  const offers = all.filter((offer) => !aggregates.includes(offer));
  return { offers: offers.length === 0 && hasOwnPrice ? [product] : offers, aggregates };
}

/**
 * In microdata, the offer of an upsell tile with no Product of its own becomes the enclosing product's, and must be
 * left out.
 */
function belongsToProduct({ element }: Item | Literal, product: Item, page: Page): boolean {
  if (!element || !product.element) return true;
  const layout = layoutOf(page);
  return !layout.isAboutOthers(element) || layout.isAboutOthers(product.element);
}

export function proposeAggregate(proposals: Proposals, subject: Subject, aggregate: Item): void {
  const currency = propertyTextOf(aggregate, 'pricecurrency');
  const isConditional = ({ value }: Candidate): boolean => {
    const twins = subject.candidates.filter((other) => other.field === 'price' && other.value === value);
    return twins.length > 0 && twins.every(({ role }) => role !== 'selling' && role !== 'other-offer');
  };
  for (const [field, name] of [
    ['lowPrice', 'lowprice'],
    ['highPrice', 'highprice'],
  ] as const) {
    const bound = literalOf(aggregate, name);
    const added = bound && proposals.add(subject, field, bound.text, bound.location, { currency });
    // An AggregateOffer's lowest or highest price may be a member's or a monthly price from one of its offers.
    if (added && isConditional(added)) subject.candidates.pop();
  }
  proposeOffer(proposals, subject, aggregate);
}

/** The offer and its price specifications, each with what its amount is. */
function termsInOffer(offer: Item, page: Page): Map<Item, Terms> {
  const specifications = itemsOf(offer, 'pricespecification', 'price').flatMap((specification) =>
    specification.properties.has('price')
      ? specification
      : [specification, ...itemsOf(specification, 'pricecomponent')],
  );
  const terms = new Map<Item, Terms>([[offer, 'selling']]);
  if (specifications.length === 0) return terms;
  for (const specification of specifications) terms.set(specification, termsOfSpecification(specification));
  const selling = (): Item[] =>
    [...terms.keys()].filter((holder) => terms.get(holder) === 'selling' && literalOf(holder, 'price'));
  // An offer's own date applies to its terms in general, so only its price specifications are marked as out of date.
  for (const [holder, lapsed] of findOutOfDate(selling(), page)) if (holder !== offer) terms.set(holder, lapsed);

  const sale = selling().find((holder) => priceTypeOf(holder) === 'saleprice');
  const amountOf = (holder: Item): number => Number(amountOfOffer(holder, page));
  for (const plain of sale ? selling().filter((holder) => amountOf(holder) > amountOf(sale)) : []) {
    const isSaleOff = isShownAsPayable(plain, page) && !isShownAsPayable(sale as Item, page);
    if (isSaleOff) terms.set(sale as Item, 'notional');
    else terms.set(plain, 'regular');
  }
  const regular = specifications.find((specification) => priceTypeOf(specification) === 'regularprice');
  if (regular && selling().length === 0) terms.set(regular, 'selling');
  return terms;
}

/** Proposes what an offer says. With a `role`, it is not the offer that the page leads with, and only its price is noted. */
export function proposeOffer(proposals: Proposals, subject: Subject, offer: Item, role?: MoneyRole): void {
  const propose = (field: Candidate['field'], literal: Literal | undefined, traits?: CandidateTraits): void => {
    if (literal) proposals.add(subject, field, literal.text, literal.location, traits);
  };
  let hasPrice = false;
  for (const [holder, terms] of termsInOffer(offer, proposals.page)) {
    if (terms === 'notional' || (role && terms === 'regular')) continue;
    const prices = valuesOf(holder, 'price', ...(holder === offer ? [] : ['value'])).filter(
      (value): value is Literal => !isItem(value) && belongsToProduct(value, offer, proposals.page),
    );
    const currency = literalOf(holder, 'pricecurrency', 'currency') ?? literalOf(offer, 'pricecurrency', 'currency');
    const meaning = terms === 'selling' ? (role ?? terms) : terms;
    for (const [index, price] of prices.entries()) {
      const traits = { currency: currency && String(currency.text) };
      if (meaning === 'regular') propose('regularPrice', price, traits);
      else {
        // A second price in one offer is an alternative offer, and must not count as a conflict.
        const isAlternative = meaning === 'selling' && (hasPrice || index > 0);
        const added = proposals.add(subject, 'price', price.text, price.location, {
          ...traits,
          role: isAlternative ? 'other-offer' : meaning,
        });
        if (meaning === 'selling' && added?.role !== 'placeholder') {
          const lead = subject.candidates.findLast((candidate) => candidate.role === 'selling');
          if (added?.value === lead?.value) propose('taxIncluded', literalOf(holder, 'valueaddedtaxincluded'));
          if (added?.role === 'selling') hasPrice = true;
        }
      }
    }
    if (!role && (holder === offer || (meaning === 'selling' && !offer.properties.has('pricecurrency')))) {
      propose('currency', currency);
    }
    // Beside a price, a `minPrice` alone is a floor, such as the least that may be advertised, and no range.
    const isFloor = !holder.properties.has('maxprice') && (hasPrice || prices.length > 0);
    if (meaning === 'selling' && !isFloor) {
      propose('lowPrice', literalOf(holder, 'minprice'));
      propose('highPrice', literalOf(holder, 'maxprice'));
    }
  }
  if (!role) proposeOfferFacts(proposals, subject, offer);
}

/** What an offer says besides its price. */
export function proposeOfferFacts(proposals: Proposals, subject: Subject, offer: Item): void {
  const propose = (field: Candidate['field'], literal: Literal | undefined, traits?: CandidateTraits): void => {
    if (literal) proposals.add(subject, field, literal.text, literal.location, traits);
  };
  propose('availability', availabilityOf(offer));
  propose('condition', literalOf(offer, 'itemcondition'));
  const isPerson = itemsOf(offer, 'seller', 'offeredby').some(({ types }) => types.includes('person'));
  propose('seller', literalOf(offer, 'seller', 'offeredby'), { isPerson });
  proposeOfferDetails(proposals, subject, offer);
}

/** Templates that print several states put the one that applies last, or mark it `InStock`. */
function availabilityOf(offer: Item): Literal | undefined {
  const stated = valuesOf(offer, 'availability').filter((value): value is Literal => !isItem(value));
  const inStock = stated.length > 1 ? stated.find(({ text }) => /\/InStock$/i.test(String(text))) : undefined;
  return inStock ?? literalOf(offer, 'availability');
}
