import type { Candidate } from '../../model/candidate.js';
import type { MoneyRole } from '../../model/fields.js';
import { layoutOf } from '../../page/layout/layout.js';
import type { Page } from '../../page/page.js';
import type { CandidateTraits, Proposals } from '../proposals.js';
import { type Item, isItem, itemsOf, type Literal, literalOf, localName, stringOf, valuesOf } from './item.js';

export interface Subject {
  candidates: Candidate[];
}

/** A product's single offers and the aggregates that hold or summarise them. */
export function offersOf(product: Item, page: Page): { offers: Item[]; aggregates: Item[] } {
  const listed = itemsOf(product, 'offers', 'offer', 'offerdetails', 'aggregateoffer');
  const hasOwnPrice = ['price', 'pricespecification', 'availability'].some((name) => product.properties.has(name));
  const all = [...new Set([...listed, ...listed.flatMap((offer) => itemsOf(offer, 'offers'))])].filter((offer) =>
    belongsToProduct(offer, product, page),
  );
  const aggregates = all.filter((offer) => offer.types.includes('aggregateoffer') || offer.properties.has('lowprice'));
  const offers = all.filter((offer) => !aggregates.includes(offer));
  return { offers: offers.length === 0 && hasOwnPrice ? [product] : offers, aggregates };
}

/** In microdata, an upsell tile with no Product of its own lends its offer to the enclosing product. */
function belongsToProduct({ element }: Item | Literal, product: Item, page: Page): boolean {
  if (!element || !product.element) return true;
  const layout = layoutOf(page);
  return !layout.isAboutOthers(element) || layout.isAboutOthers(product.element);
}

export function proposeAggregate(proposals: Proposals, subject: Subject, aggregate: Item): void {
  const currency = stringOf(aggregate, 'pricecurrency');
  for (const [field, name] of [
    ['lowPrice', 'lowprice'],
    ['highPrice', 'highprice'],
  ] as const) {
    const bound = literalOf(aggregate, name);
    if (bound) proposals.add(subject, field, bound.text, bound.location, { currency });
  }
  proposeOffer(proposals, subject, aggregate);
}

/** Proposes what an offer says. With a `role`, it is not the offer that the page leads with, and only its price is noted. */
export function proposeOffer(proposals: Proposals, subject: Subject, offer: Item, role?: MoneyRole): void {
  const propose = (field: Candidate['field'], literal: Literal | undefined, traits?: CandidateTraits): void => {
    if (literal) proposals.add(subject, field, literal.text, literal.location, traits);
  };
  const specifications = [...itemsOf(offer, 'pricespecification', 'price')];
  let hasPrice = false;
  for (const holder of [offer, ...specifications]) {
    const prices = valuesOf(holder, 'price', ...(holder === offer ? [] : ['value'])).filter(
      (value): value is Literal => !isItem(value) && belongsToProduct(value, offer, proposals.page),
    );
    const currency = literalOf(holder, 'pricecurrency', 'currency') ?? literalOf(offer, 'pricecurrency', 'currency');
    const meaning = role ?? (holder === offer ? 'selling' : roleOfSpecification(holder));
    for (const [index, price] of prices.entries()) {
      const traits = { currency: currency && String(currency.text) };
      if (meaning === 'regular') propose('regularPrice', price, traits);
      else {
        // A second price in one offer is an alternative, not a dissenting claim.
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
    if (meaning === 'selling' && (holder === offer || !offer.properties.has('pricecurrency'))) {
      propose('currency', currency);
    }
    if (holder !== offer && !role) {
      propose('lowPrice', literalOf(holder, 'minprice'));
      propose('highPrice', literalOf(holder, 'maxprice'));
    }
  }
  if (role) return;
  propose('availability', availabilityOf(offer));
  propose('condition', literalOf(offer, 'itemcondition'));
  const isPerson = itemsOf(offer, 'seller', 'offeredby').some(({ types }) => types.includes('person'));
  propose('seller', literalOf(offer, 'seller', 'offeredby'), { isPerson });
}

/** Templates that print several states put the one that applies last, or mark it `InStock`. */
function availabilityOf(offer: Item): Literal | undefined {
  const stated = valuesOf(offer, 'availability').filter((value): value is Literal => !isItem(value));
  const inStock = stated.length > 1 ? stated.find(({ text }) => /\/InStock$/i.test(String(text))) : undefined;
  return inStock ?? literalOf(offer, 'availability');
}

function roleOfSpecification(specification: Item): MoneyRole {
  const has = (name: string): boolean => specification.properties.has(name);
  const priceType = localName(stringOf(specification, 'pricetype') ?? '');
  const component = localName(stringOf(specification, 'pricecomponenttype') ?? '');
  if (/list|strike|msrp|srp|regular|rrp/.test(priceType)) return 'regular';
  if (specification.types.some((type) => /delivery|payment/.test(type))) return 'shipping';
  if (has('validformembertier') || has('membershippointsearned') || component === 'subscription') return 'member';
  if (has('billingduration') || /installment|downpayment/.test(component)) return 'instalment';
  if (isTier(specification)) return 'tier';
  const [quantity] = itemsOf(specification, 'referencequantity');
  const unit = stringOf(quantity ?? specification, 'unitcode', 'unittext');
  return unit && !/^(c62|h87|ea|each|pcs?|piece|stk)$/i.test(unit) ? 'unit' : 'selling';
}

export function isTier(offer: Item): boolean {
  const quantities = [offer, ...itemsOf(offer, 'pricespecification').slice(0, 1)].flatMap((holder) =>
    itemsOf(holder, 'eligiblequantity'),
  );
  return quantities.some((quantity) => Number(stringOf(quantity, 'minvalue', 'value')) > 1);
}

export function isSecondHand(offer: Item): boolean {
  return /used|refurb|damaged/i.test(stringOf(offer, 'itemcondition') ?? '');
}
