import { withoutTracking } from '../../identity/same-page.js';
import type { DescribedProduct } from '../../model/candidate.js';
import type { Page } from '../../page/page.js';
import { resolveUrl } from '../../page/urls.js';
import { plainText } from '../../values/text.js';
import type { Proposals } from '../proposals.js';
import { proposeIdentifiers, proposeImages } from './details.js';
import { type Item, itemsOf, literalOf, propertyTextOf } from './item.js';
import { offerItemsOf, proposeAggregate, proposeOffer, proposeOfferFacts, type Subject } from './offers.js';
import { conditionOfOffer, findOutOfDate, isSecondHand, type Terms } from './price-terms.js';

const OPTION_PROPERTIES = { color: 'Color', size: 'Size', material: 'Material', pattern: 'Pattern' };

/** Proposes a product's offers: as its variants when they name different things, else as one lead offer and others. */
export function proposeOffers(proposals: Proposals, product: DescribedProduct, item: Item, mayVary: boolean): void {
  const { offers, aggregates } = offerItemsOf(item, proposals.page);
  const distinct = mayVary ? distinctOffers(offers, proposals.page) : [];
  if (distinct.length > 1) {
    for (const offer of distinct) proposeVariant(proposals, product, itemsOf(offer, 'itemoffered')[0] ?? offer, offer);
    for (const [offer, terms] of restrictedOffers(offers, proposals.page))
      if (terms !== 'notional' && aggregates.length > 0) proposeOffer(proposals, product, offer, terms);
  } else proposeLeadOffer(proposals, product, offers, item);
  for (const aggregate of aggregates) proposeAggregate(proposals, product, aggregate);
}

export function proposeMembers(proposals: Proposals, product: DescribedProduct, members: Item[]): void {
  const unique = [...new Set(members)];
  const varying = varyingProperties(unique);
  for (const member of unique) {
    const { offers } = offerItemsOf(member, proposals.page);
    // A group of colours may hold, for each, a group or a list of offers of sizes.
    const sizes = itemsOf(member, 'hasvariant');
    const sizeOffers = distinctOffers(offers, proposals.page);
    if (sizes.length > 0) for (const size of sizes) proposeVariant(proposals, product, size);
    else if (sizeOffers.length > 1) for (const offer of sizeOffers) proposeVariant(proposals, product, member, offer);
    else proposeVariant(proposals, product, member, undefined, varying);
  }
}

function isPriced(offer: Item): boolean {
  return offer.properties.has('price') || offer.properties.has('pricespecification');
}

/** The offers that not every shopper can take today, each with what its price is instead. */
function restrictedOffers(offers: Item[], page: Page): Map<Item, Terms> {
  const restricted = new Map<Item, Terms>();
  const rivalsByThing = new Map<string, Item[]>();
  for (const offer of offers) {
    const condition = conditionOfOffer(offer);
    if (condition) restricted.set(offer, condition);
    else if (isPriced(offer) && offers.length > 1) {
      const [offered] = itemsOf(offer, 'itemoffered');
      const thing = `${propertyTextOf(offer, 'seller')} ${propertyTextOf(offered ?? offer, 'sku', 'gtin13', 'gtin', 'url', offered ? 'name' : 'mpn')}`;
      if (!rivalsByThing.get(thing)?.push(offer)) rivalsByThing.set(thing, [offer]);
    }
  }
  for (const rivals of rivalsByThing.values())
    for (const [offer, terms] of findOutOfDate(rivals, page)) restricted.set(offer, terms);
  return restricted;
}

function proposeLeadOffer(proposals: Proposals, subject: Subject, offers: Item[], item: Item): void {
  const restricted = restrictedOffers(offers, proposals.page);
  const open = offers.filter((offer) => isPriced(offer) && !restricted.has(offer));
  const lead = open.find((offer) => !isSecondHand(offer)) ?? open[0] ?? offers[0];
  if (!lead) return;
  // A price with a minimum quantity or a lease may be the only one on offer, but a member's price is never the selling
  // price.
  if (restricted.get(lead) === 'member') {
    proposeOffer(proposals, subject, lead, 'member');
    proposeOfferFacts(proposals, subject, lead);
  } else proposeOffer(proposals, subject, lead);
  if (lead !== item) proposeIdentifiers(proposals, subject, lead);
  for (const offer of offers) {
    // Microdata often splits one offer over several elements, each with a part of it.
    const role = restricted.get(offer) ?? (isPriced(offer) ? 'other-offer' : undefined);
    if (offer !== lead && role !== 'notional') proposeOffer(proposals, subject, offer, role);
  }
}

/** One offer for each thing on sale. Other sellers, second-hand copies and restricted offers are not variants. */
function distinctOffers(offers: Item[], page: Page): Item[] {
  if (offers.length < 2) return offers;
  const restricted = restrictedOffers(offers, page);
  const plain = offers.filter((offer) => !restricted.has(offer) && !isSecondHand(offer));
  if (new Set(plain.map((offer) => propertyTextOf(offer, 'seller'))).size > 1) return [];
  const currency = plain[0] && propertyTextOf(plain[0], 'pricecurrency');
  const byIdentity = new Map<string, Item>();
  for (const offer of plain) {
    const identity = [offer, ...itemsOf(offer, 'itemoffered')]
      .flatMap((item) =>
        ['sku', 'gtin', 'gtin13', 'gtin12', 'mpn', 'name', 'url'].map((name) => propertyTextOf(item, name)),
      )
      .join('|');
    if (propertyTextOf(offer, 'pricecurrency') === currency && !byIdentity.has(identity))
      byIdentity.set(identity, offer);
  }
  return [...byIdentity.values()];
}

function proposeVariant(
  proposals: Proposals,
  product: DescribedProduct,
  item: Item,
  ownOffer?: Item,
  varying: ReadonlySet<string> = new Set(),
): void {
  const variant = proposals.variant(product, item.location);
  const { offers, aggregates } = ownOffer ? { offers: [ownOffer], aggregates: [] } : offerItemsOf(item, proposals.page);
  proposeLeadOffer(proposals, variant, offers, item);
  for (const aggregate of aggregates) proposeAggregate(proposals, variant, aggregate);
  proposeIdentifiers(proposals, variant, item);
  proposeImages(proposals, variant, item);
  const name = literalOf(item, 'name') ?? (ownOffer && literalOf(ownOffer, 'name'));
  if (name) proposals.add(variant, 'name', name.text, name.location);

  const addresses = [offers[0] && propertyTextOf(offers[0], 'url'), propertyTextOf(item, 'url')]
    .map((address) => resolveUrl(address, proposals.page.baseUrl))
    .filter((url) => url !== null)
    .map(withoutTracking);
  const url = addresses.find(({ search }) => search !== '') ?? addresses[0];
  variant.url = url?.href ?? null;
  variant.id = url?.searchParams.get('variant') ?? url?.searchParams.get('variation_id') ?? null;
  for (const [property, label] of Object.entries(OPTION_PROPERTIES)) {
    const value = propertyTextOf(item, property);
    if (value) variant.options[label] = plainText(value);
  }
  for (const [label, value] of additionalProperties(item)) if (varying.has(label)) variant.options[label] = value;
}

function additionalProperties(item: Item): [string, string][] {
  return itemsOf(item, 'additionalproperty').flatMap((property): [string, string][] => {
    const [label, value] = [propertyTextOf(property, 'name'), propertyTextOf(property, 'value')];
    return label && value && label !== '__proto__' ? [[plainText(label), plainText(value)]] : [];
  });
}

/** The additional properties in which the members differ, which makes them options. */
function varyingProperties(members: Item[]): Set<string> {
  const firstValues = new Map<string, string>();
  const varying = new Set<string>();
  for (const [label, value] of members.flatMap(additionalProperties)) {
    if (!firstValues.has(label)) firstValues.set(label, value);
    else if (firstValues.get(label) !== value) varying.add(label);
  }
  return varying;
}
