import type { Element } from 'domhandler';
import type { DescribedProduct } from '../../model/candidate.js';
import type { Availability } from '../../model/fields.js';
import { PRICE_NAME } from '../../page/layout/amounts.js';
import type { Button } from '../../page/layout/buttons.js';
import type { Layout } from '../../page/layout/layout.js';
import { rawNamesOf } from '../../page/layout/names.js';
import { elementsNamed, type Page } from '../../page/page.js';
import { closest, contains, cssPathOf, UpTo, within } from '../../page/tree.js';
import { isUnavailable } from '../../values/availability.js';
import { hasWording } from '../../values/wording.js';
import type { CandidateTraits, Proposals } from '../proposals.js';
import { findOthersParts } from './price-ranking.js';
import { findNotices, isInPicker, isMenuEntry, type Notice } from './stock-notices.js';

/** How many pieces of text from the heading or the main price a button or a restock form may stand. */
const REACH = { button: 120, restockForm: 30 } as const;
const FORM_LEVELS = 4;
/** Themes put elements with these class names in every page, and show them only when they apply. */
const DORMANT_NAME = /badge|label|unavailable|sold-?_?out|out-?_?of|alert|error|message|notif/i;

interface Stock extends CandidateTraits {
  availability: Availability;
  from: { text: string; element: Element };
}

/** What stands near the heading or the main price. */
interface BuyBox {
  notices: Notice[];
  /** The buttons that are not hidden. */
  buttons: Button[];
  buying: Button | undefined;
  /** The page has no buy button at all, not even a hidden one that a script might show. */
  isButtonGone: boolean;
  hasPrice: boolean;
}

/** Reads stock from the notices and the buttons near the heading or the main price. */
export function proposeStock(
  proposals: Proposals,
  product: DescribedProduct,
  layout: Layout,
  pricePlace: number | undefined,
): void {
  const { page } = proposals;
  const distanceOf = (place: number): number =>
    Math.min(
      layout.distanceFromHeading(place),
      pricePlace === undefined ? Infinity : Math.abs(layout.stepsBetween(pricePlace, place)),
    );
  const othersParts = findOthersParts(page);
  const isOwn = ({ element }: { element: Element }): boolean => !othersParts.some((part) => contains(part, element));
  const buttons = layout.buttons.filter(isOwn).filter(({ index, isHidden, kind }) => {
    const label = layout.pieces[index];
    return (
      !isHidden && distanceOf(index) <= REACH.button && !(kind !== 'buy' && label && isMenuEntry(page, layout, label))
    );
  });
  const box: BuyBox = {
    notices: findNotices(page, layout, distanceOf).filter(({ piece }) => isOwn(piece)),
    buttons,
    buying: buttons.find(({ kind, isDisabled }) => !isDisabled && (kind === 'buy' || kind === 'preorder')),
    isButtonGone: !layout.buttons.some(({ kind }) => kind === 'buy'),
    hasPrice: pricePlace !== undefined,
  };
  const stock = readInStoreOnly(box) ?? readOwnStock(box) ?? readRestockForm(page, box, distanceOf);
  if (!stock) return;
  const { availability, from, ...traits } = stock;
  const candidate = proposals.add(product, 'availability', availability, cssPathOf(from.element), traits);
  if (!candidate) return;
  candidate.raw = from.text;
  const refusals = [
    ...box.notices.filter((notice) => isUnavailable(notice.availability)),
    ...buttons.filter(({ kind, isDisabled }) => kind === 'sold-out' && !isDisabled),
  ];
  if (refusals.length > 0 || (isUnavailable(availability) && !box.isButtonGone)) candidate.mayBeDormant = true;
}

/** Reads "in store only", which the page either states or implies by being sold out online and in stock at a branch. */
function readInStoreOnly({ notices, buying }: BuyBox): Stock | undefined {
  const stated = notices.find(({ availability }) => availability === 'InStoreOnly');
  const isOffline = notices.some(({ channel, availability }) => channel === 'online' && isUnavailable(availability));
  const inBranch = notices.find(({ channel, availability }) => channel === 'branch' && !isUnavailable(availability));
  const notice = (!buying || isOffline ? stated : undefined) ?? (isOffline ? inBranch : undefined);
  return notice && { availability: 'InStoreOnly', from: notice.piece };
}

function readOwnStock({ notices: all, buttons, buying, isButtonGone, hasPrice }: BuyBox): Stock | undefined {
  const notices = all.filter(({ channel, availability }) => channel !== 'branch' || availability === 'InStoreOnly');
  const refusing = buttons.find(({ kind, element }) => kind === 'sold-out' && !isInPicker(element));
  const isBuyDisabled = buttons.some(({ kind, isDisabled }) => kind === 'buy' && isDisabled);
  // A "Sold out" badge may be hidden by a style sheet, so a usable buy button outweighs one.
  const notice = buying
    ? (notices.find(({ availability }) => !isUnavailable(availability)) ?? notices.find(isPlainStatement))
    : (notices.find(({ availability, isNamed }) => isUnavailable(availability) && isNamed && isBuyDisabled) ??
      notices[0]);
  if (notice && isUnavailable(notice.availability)) {
    const isStated = notice.isNamed || notice.isLabelled;
    const isRefused = buttons.some(({ kind, isDisabled }) => isDisabled || kind !== 'buy');
    const cannotBuy = !buying && !isDormant(notice, notices) && ((hasPrice && isStated && isButtonGone) || isRefused);
    const weak = !!buying || (!cannotBuy && (!notice.isNamed || isDormant(notice, notices)));
    return { availability: notice.availability, from: notice.piece, decisive: cannotBuy, weak };
  }
  if (refusing && !buying)
    return { availability: 'OutOfStock', from: refusing, decisive: refusing.isDisabled && !notice };
  if (buying?.kind === 'preorder') return { availability: 'PreOrder', from: buying };
  if (notice) return { availability: notice.availability, from: notice.piece };
  return buying && { availability: 'InStock', from: buying, weak: true };
}

/** Reads a "Notify me when available" form that stands in place of the buy button. */
function readRestockForm(page: Page, box: BuyBox, distanceOf: (place: number) => number): Stock | undefined {
  const button = box.buttons.find(
    ({ kind, text, element }) =>
      kind === 'notify' && !namesPrice(text) && (namesStock(text) || asksForAddress(page, element)),
  );
  if (!button || !(box.isButtonGone || box.buttons.some(({ isDisabled }) => isDisabled))) return undefined;
  const decisive = box.hasPrice && box.isButtonGone && distanceOf(button.index) <= REACH.restockForm;
  return { availability: 'OutOfStock', from: button, decisive, weak: !decisive };
}

function namesStock(text: string): boolean {
  return (['available', 'inStock', 'stockLabel', 'restock'] as const).some((topic) => hasWording(text, topic));
}

function namesPrice(text: string): boolean {
  return hasWording(text, 'priceLabel') || PRICE_NAME.test(text);
}

function asksForAddress(page: Page, button: Element): boolean {
  const form = closest(button, ({ name }) => name === 'form', FORM_LEVELS);
  if (!form || PRICE_NAME.test(`${rawNamesOf(form)} ${form.attribs.action}`)) return false;
  return within(form, elementsNamed(page, 'input'), (input) => input).some(({ attribs }) => attribs.type === 'email');
}

function isPlainStatement({ isNamed, isLabelled, channel, piece }: Notice): boolean {
  if (isLabelled) return true;
  return (
    (isNamed || channel === 'online') &&
    !closest(piece.element, (part) => DORMANT_NAME.test(rawNamesOf(part)), UpTo.grandparent)
  );
}

/** One of several different messages side by side, of which a script shows at most one. */
function isDormant({ piece }: Notice, notices: Notice[]): boolean {
  return notices.some(
    ({ piece: other }) =>
      Math.abs(other.index - piece.index) === 1 &&
      other.text !== piece.text &&
      other.element.parent === piece.element.parent &&
      [piece, other].every(({ element }) => /error|message|msg|alert/i.test(rawNamesOf(element))),
  );
}
