import type { NoPriceSign } from '../../model/fitted-weights.js';
import type { Signs } from '../../model/linear-model.js';
import { PRICE_NAME } from '../../page/layout/amounts.js';
import { type Layout, layoutOf } from '../../page/layout/layout.js';
import { namesOf, rawNamesOf } from '../../page/layout/names.js';
import type { Piece } from '../../page/layout/pieces.js';
import { Zone } from '../../page/layout/zones.js';
import { oncePerPage } from '../../page/once-per-page.js';
import type { Page } from '../../page/page.js';
import { closest, contains, UpTo } from '../../page/tree.js';
import { isUnavailable, readStockWording } from '../../values/availability.js';
import { countUnknownWords } from '../../values/price-conditions.js';
import { hasWording, isOnlyWording } from '../../values/wording.js';

/** How many pieces of text from the heading a notice, or words about the price, may stand. */
const REACH = { notice: 25, statedPrice: 12 } as const;
/** How many pieces of text before and after the heading are searched. */
const SEARCHED = { before: 30, after: 150 } as const;
const LONGEST_NOTICE = 90;
/** The most words that a button's label has. */
const LONGEST_BUTTON = 3;
const FEWEST_IN_SENTENCE = 3;
const PRICE_ITSELF = /(^| )(product-)?(price|preis|prix|precio|prezzo|prijs|pris|cena)( |$)/;
const ZERO_AMOUNT = '0';

/** The signs that the page shows no price for the product, whatever other amounts it has. */
export const noPriceSignsOf = oncePerPage((page): Signs<NoPriceSign> => {
  const layout = layoutOf(page);
  const notices = noticesAtHeading(page);
  const withheld = notices.filter(({ text }) => hasWording(text, 'priceOnRequest'));
  // "Request a quote" is a button on many a priced page, so it counts only where the price would stand.
  const isStatement = (piece: Piece): boolean =>
    !piece.control ||
    standsAsPrice(layout, piece) ||
    hasWording(piece.text, 'priceLabel') ||
    piece.text.split(' ').length > LONGEST_BUTTON;
  const canBeBought = layout.shownButton?.kind === 'buy' && !layout.shownButton.isDisabled;
  const isSoldOut = notices.some(({ text, control }) => !control && isUnavailable(readStockWording(text)));
  return {
    always: true,
    priceWithheld: withheld.some(isStatement),
    quoteButton: withheld.length > 0 && !withheld.some(isStatement),
    wordsInPricePlace: notices.some((piece) => fillsPricePlace(layout, piece)),
    free: notices.some((piece) => isFree(layout, piece)),
    soldOut: isSoldOut,
    soldOutWithoutButton: isSoldOut && !canBeBought,
    noButton: !layout.shownButton,
    noHeading: !layout.heading,
  };
});

/** Where the page first says that the product is sold out or has no price, among the pieces of text. */
export function placeOfNotice(page: Page): number | undefined {
  const isNotice = ({ text, control }: Piece): boolean =>
    hasWording(text, 'priceOnRequest') || (!control && isUnavailable(readStockWording(text)));
  return noticesAtHeading(page).find(isNotice)?.index;
}

const noticesAtHeading = oncePerPage((page): Piece[] => {
  const layout = layoutOf(page);
  const place = layout.heading ? layout.placeOf(layout.heading) : 0;
  return layout.pieces
    .slice(Math.max(0, place - SEARCHED.before), place + SEARCHED.after)
    .filter(
      ({ text, zones, index, element }) =>
        !(zones & ~Zone.description) &&
        text.length <= LONGEST_NOTICE &&
        text !== layout.name &&
        layout.distanceFromHeading(index) <= REACH.notice &&
        !layout.tiles.tileOf(element),
    );
});

function standsAsPrice(layout: Layout, { element, index }: Piece): boolean {
  const label = layout.pieces[index - 1]?.text ?? '';
  return (
    closest(element, (part) => PRICE_NAME.test(rawNamesOf(part)), UpTo.parent) !== null ||
    isOnlyWording(label, 'priceLabel') ||
    isOnlyWording(label, 'selling')
  );
}

/**
 * Whether unknown words, such as "Ask in store", stand where the price would: in a sentence about the price or an
 * element named as one, between the heading and the first amount.
 */
function fillsPricePlace(layout: Layout, { element, text, index }: Piece): boolean {
  if (/\d/.test(text)) return false;
  const isSentence = text.split(' ').length >= FEWEST_IN_SENTENCE && hasWording(text, 'priceLabel');
  if (!(isSentence || PRICE_ITSELF.test(namesOf(element))) || countUnknownWords(text, new Set()) < 1) return false;
  const place = layout.heading ? layout.placeOf(layout.heading) : 0;
  const next = layout.amounts.find(({ first, piece }) => first >= place && !(piece.zones & Zone.struck));
  return index > place && (!next || (next.first > index + 1 && !contains(element, next.element)));
}

function isFree(layout: Layout, piece: Piece): boolean {
  if (layout.distanceFromHeading(piece.index) > REACH.statedPrice) return false;
  const isZero = layout.amounts.some(
    (amount) => amount.piece === piece && amount.amount === ZERO_AMOUNT && amount.before === '',
  );
  if (!isZero && !isOnlyWording(piece.text, 'free')) return false;
  // After a price, a zero is a compare-at price that was never set.
  const place = layout.heading ? layout.placeOf(layout.heading) : 0;
  if (
    layout.amounts.some(
      ({ first, piece: { zones } }) => first >= place && first < piece.index && !(zones & Zone.struck),
    )
  )
    return false;
  const label = layout.pieces[piece.index - 1]?.text ?? '';
  const isAboutCharge = (['shipping', 'total', 'saving'] as const).some((topic) => hasWording(label, topic));
  return !isAboutCharge && (label === layout.name || standsAsPrice(layout, piece));
}
