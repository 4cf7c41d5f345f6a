import type { DescribedProduct } from '../../model/candidate.js';
import type { Availability } from '../../model/fields.js';
import type { Button } from '../../page/layout/buttons.js';
import type { Layout } from '../../page/layout/layout.js';
import { rawNamesOf } from '../../page/layout/names.js';
import type { Piece } from '../../page/layout/pieces.js';
import { Zone } from '../../page/layout/zones.js';
import { closest, contains, cssPathOf } from '../../page/tree.js';
import { isUnavailable, readStockWording } from '../../values/availability.js';
import { hasWording, isOnlyWording } from '../../values/wording.js';
import type { Proposals } from '../proposals.js';

/** In pieces of text, from the heading or the main price. */
const REACH = { notice: 45, unnamed: 25, inTable: 8, button: 120 } as const;
const LONGEST_NOTICE = 90;
/** "No" and "0" mean something only with their label. */
const LONGEST_VALUE = 5;
const STOCK_NAME = /stock|availab|inventory|sold-?_?out|deliver|liefer|verfueg|dispon|status/i;
/** Stock in a branch, or of one size in a picker, is not the product's. */
const OTHER_STOCK_NAME =
  /swatch|size|variant-?(option|input|picker)|pick-?_?up|store-?(avail|stock|loc)|filial|legend/i;
const NOT_THE_PRODUCT =
  Zone.hidden | Zone.frame | Zone.related | Zone.reviews | Zone.dialog | Zone.option | Zone.breadcrumbs;

interface Notice {
  availability: Availability;
  piece: Piece;
  isNamed: boolean;
  /** It follows a label, as in "Availability: out of stock". */
  isLabelled: boolean;
  distance: number;
}

/** Reads stock from the notice and the buttons near the heading or the main price. */
export function proposeStock(
  proposals: Proposals,
  product: DescribedProduct,
  layout: Layout,
  pricePlace: number | undefined,
): void {
  const distanceOf = (place: number): number =>
    Math.min(
      layout.distanceFromHeading(place),
      pricePlace === undefined ? Infinity : Math.abs(layout.stepsBetween(pricePlace, place)),
    );
  const buttons = layout.buttons.filter(({ index, isHidden }) => !isHidden && distanceOf(index) <= REACH.button);
  const buying = buttons.find(({ kind, isDisabled }) => !isDisabled && (kind === 'buy' || kind === 'preorder'));
  const refusing = buttons.find(({ kind, element }) => kind === 'sold-out' && !isOtherStock(element));
  const notifying = buttons.find(({ kind, text }) => kind === 'notify' && isAboutStock(text));
  const isBuyDisabled = buttons.some(({ kind, isDisabled }) => kind === 'buy' && isDisabled);
  const notices = findNotices(layout, distanceOf);
  const propose = (availability: Availability, raw: string, from: Piece | Button, traits = {}): void => {
    const candidate = proposals.add(product, 'availability', availability, cssPathOf(from.element), traits);
    if (candidate) candidate.raw = raw;
  };

  // Themes keep a "Sold out" badge in the markup and hide it by a style sheet, so a usable buy button outweighs one.
  const notice = buying
    ? (notices.find(({ availability }) => !isUnavailable(availability)) ?? notices.find(isPlainStatement))
    : (notices.find(({ availability, isNamed }) => isUnavailable(availability) && isNamed && isBuyDisabled) ??
      notices[0]);
  if (notice && isUnavailable(notice.availability)) {
    const isButtonGone =
      pricePlace !== undefined && notice.isNamed && !layout.buttons.some(({ kind }) => kind === 'buy');
    const cannotBuy = !buying && (isButtonGone || buttons.some(({ kind, isDisabled }) => isDisabled || kind !== 'buy'));
    propose(notice.availability, notice.piece.text, notice.piece, {
      decisive: cannotBuy,
      weak: !!buying || (!cannotBuy && !notice.isNamed),
    });
  } else if (refusing && !buying) {
    propose('OutOfStock', refusing.text, refusing, { decisive: refusing.isDisabled && !notice });
  } else if (buying?.kind === 'preorder') propose('PreOrder', buying.text, buying);
  else if (notice) propose(notice.availability, notice.piece.text, notice.piece);
  else if (buying) propose('InStock', buying.text, buying, { weak: true });
  else if (notifying && !layout.buttons.some(({ kind }) => kind !== 'notify'))
    propose('OutOfStock', notifying.text, notifying, { weak: true });
}

/** "Tell me when it is available" rather than a price alert. */
function isAboutStock(text: string): boolean {
  return (['available', 'inStock', 'stockLabel'] as const).some((topic) => hasWording(text, topic));
}

function isPlainStatement({ isNamed, isLabelled, piece }: Notice): boolean {
  if (isLabelled) return true;
  return (
    isNamed &&
    !closest(
      piece.element,
      (part) => /badge|label|unavailable|sold-?_?out|out-?_?of|alert|error|message|notif/i.test(rawNamesOf(part)),
      2,
    )
  );
}

function findNotices(layout: Layout, distanceOf: (place: number) => number): Notice[] {
  const notices: Notice[] = [];
  for (const piece of layout.pieces) {
    if (piece.zones & NOT_THE_PRODUCT || piece.text.length > LONGEST_NOTICE || piece.text.includes('{')) continue;
    if (piece.control && piece.control.name !== 'a') continue;
    const distance = distanceOf(piece.index);
    if (distance > REACH.notice || (layout.heading && contains(layout.heading, piece.element))) continue;
    const previous = layout.pieces[piece.index - 1];
    const label = previous && /^[^:：]{2,24}[:：]$/.test(previous.text) ? previous.text : '';
    const isValue = label !== '' && piece.text.length <= LONGEST_VALUE;
    const availability = readStockWording(piece.text) ?? (isValue ? readStockWording(`${label} ${piece.text}`) : null);
    if (!availability || layout.tiles.tileOf(piece.element) || isOtherStock(piece.element)) continue;
    const isNamed = closest(piece.element, (part) => STOCK_NAME.test(rawNamesOf(part)), 2) !== null;
    // In a table of specifications, "not available" is said of a feature.
    const reach = closest(piece.element, ({ name }) => name === 'td' || name === 'dd', 1)
      ? REACH.inTable
      : REACH.unnamed;
    const isLabelled = isOnlyWording(label || (/^[^:：]{2,24}(?=[:：])/.exec(piece.text)?.[0] ?? ''), 'stockLabel');
    if (isNamed || isLabelled || distance <= reach || !isUnavailable(availability))
      notices.push({ availability, piece, isNamed, isLabelled, distance });
  }
  const rank = ({ distance, isNamed }: Notice): number => distance + (isNamed ? 0 : 15);
  return notices.sort((a, b) => rank(a) - rank(b));
}

function isOtherStock(element: Piece['element']): boolean {
  return (
    closest(
      element,
      (part) =>
        part.name === 'label' ||
        OTHER_STOCK_NAME.test(part.attribs.class?.replace(/(font|text)\S*size\S*/gi, '') ?? ''),
      2,
    ) !== null
  );
}
