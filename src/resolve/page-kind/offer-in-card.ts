import { routeOf } from '../../identity/url-parts.js';
import { cardListsOf } from '../../page/cards/card-lists.js';
import { identityOf } from '../../page/identity.js';
import { type Layout, layoutOf } from '../../page/layout/layout.js';
import type { Page } from '../../page/page.js';
import { hasWording } from '../../values/wording.js';
import type { ProductEvidence } from './product-signs.js';

/**
 * How many pieces of text may lie between a card's name and its price, such as a brand, stars and a line of
 * description.
 */
const NAME_REACH = 8;

/**
 * Whether the page's only offer is that of a card, which links to the product's own page. A category, brand or search
 * with one product has a heading, a price and a buy button, just as a product's page does.
 */
export function isOfferInCard(page: Page, { signs, place }: ProductEvidence): boolean {
  const layout = layoutOf(page);
  // Finding the cards is costly, and most product pages are told apart before it.
  if (place === Infinity || signs.idInAddress || (signs.productSections && signs.markupWithOffer)) return false;
  if (signs.openGraphPrice || !followsLink(layout, place)) return false;
  const card = cardListsOf(page).main.find(
    ({ element }) => layout.placeOf(element) <= place && place < layout.placeAfter(element),
  );
  // A buy box also has links, to its brand and the terms of delivery, but none of them is the product's title.
  const names =
    card?.links.filter(
      ({ text, element }) => text !== '' && !hasWording(text, 'brandLabel') && layout.placeOf(element) <= place,
    ) ?? [];
  if (!card || names.length === 0) return false;
  const isPlainlyCard = card.links.length > 1 || names.some(({ isTitle }) => isTitle) || card.element.name === 'li';
  if (!isPlainlyCard && signs.labelledIdentifier) return false;
  return (
    routeOf(card.url) !== routeOf(page.url) ||
    identityOf(page).matchUrl(card.url.href) === 'other' ||
    hasOtherQuery(card.url, page.url)
  );
}

function followsLink({ pieces }: Layout, place: number): boolean {
  return pieces
    .slice(Math.max(0, place - NAME_REACH), place + 1)
    .some(({ control }) => control?.name === 'a' && !/^(#(?![!/].)|javascript:|$)/.test(control.attribs.href ?? ''));
}

/** On a shop that has one script, a category and its product differ only in their queries. */
function hasOtherQuery(card: URL, page: URL): boolean {
  return card.pathname === page.pathname && [...card.searchParams].some(([name]) => !page.searchParams.has(name));
}
