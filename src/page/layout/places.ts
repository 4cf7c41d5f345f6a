import type { Element } from 'domhandler';
import { oncePerPage } from '../once-per-page.js';
import { closest, parentOf, UpTo } from '../tree.js';
import type { Amount } from './amounts.js';
import { type Layout, layoutOf } from './layout.js';
import type { Piece } from './pieces.js';
import { Zone } from './zones.js';

export interface PlacedAmount {
  place: string;
  shown: Amount;
}

const PATH_STEPS = 4;
/** As in `product-42` and `price1234`, but not in a generated name such as `k7`. */
const NUMBER_IN_NAME = /(?<=[-_])\d+(?![a-z\d])|\d{3,}/gi;
const ROUGH_STEPS = 2;
const MOST_OWN_CLASSES = 4;
const LONGEST_NAME = 40;
const LONGEST_WORDS = 24;
const MOST_AMOUNTS = 10;
/** Places are learned and read within this many pieces of text from the heading. */
const PLACE_REACH = 150;
const NOT_IN_VIEW =
  Zone.hidden | Zone.frame | Zone.related | Zone.reviews | Zone.dialog | Zone.option | Zone.breadcrumbs;

/**
 * A path to the element that is the same on every page of a template. Numbers are removed, since they are product ids.
 * Ancestors keep only their first class, since later ones often give a state (`instock`, `sale`) or a category.
 */
export function templatePathOf(element: Element, ownClasses = MOST_OWN_CLASSES): string {
  const steps: string[] = [];
  for (let step: Element | null = element; step && steps.length < PATH_STEPS; step = parentOf(step)) {
    const { id = '', class: classes = '' } = step.attribs;
    const names = classes.trim().split(/\s+/, step === element ? ownClasses : 1);
    const named = names.map((name) => name && `.${name.replace(NUMBER_IN_NAME, '').slice(0, LONGEST_NAME)}`).join('');
    steps.unshift(`${step.name}${/^[a-z_-]{1,40}$/i.test(id) ? `#${id}` : ''}${named}`);
  }
  return steps.join(' > ');
}

/** A path with the words at the value, which tell "Club price:" from "Price:" in rows that look alike. */
export function withWords(path: string, before: string, after = ''): string {
  const plain = (text: string): string => (/\p{L}/u.test(text) ? text.replace(/\d[\d.,]*/g, '0').trim() : '');
  const words = [plain(before).slice(-LONGEST_WORDS), plain(after).slice(0, LONGEST_WORDS)];
  return words.some(Boolean) ? `${path} "${words.join('…')}"` : path;
}

/**
 * A looser form of a place: its two innermost elements, each with its first class. It survives changes to generated
 * names and state classes, but may match several amounts. It is `null` if neither element has a class or id.
 */
export function roughPlaceOf(place: string): string | null {
  const steps = place.replace(/ ["(].*$/s, '').split(' > ');
  const rough = steps.slice(-ROUGH_STEPS).map((step) => step.split('.', 2).join('.'));
  return rough.some((step) => /[.#]/.test(step)) ? rough.join(' > ') : null;
}

/** The text of the previous piece, if it is a label: it ends in a colon, or is a short table cell. */
export function rowLabelBefore({ pieces }: Layout, index: number): string {
  const previous = pieces[index - 1];
  if (!previous) return '';
  const isRowHead = (): boolean =>
    closest(previous.element, ({ name }) => name === 'th' || name === 'dt' || name === 'td', UpTo.parent) !== null;
  return /[:：]$/.test(previous.text) || (previous.text.length <= LONGEST_WORDS && isRowHead()) ? previous.text : '';
}

export function isInView(layout: Layout, piece: Piece): boolean {
  return (
    !(piece.zones & NOT_IN_VIEW) &&
    layout.distanceFromHeading(piece.index) <= PLACE_REACH &&
    !layout.tiles.tileOf(piece.element)
  );
}

/** The amounts nearest the heading that a shopper sees, in the page's order, each at a place of its own. */
export const placedAmountsOf = oncePerPage((page): PlacedAmount[] => {
  const layout = layoutOf(page);
  const placed = layout.amounts
    .filter(({ piece }) => isInView(layout, piece))
    .sort((a, b) => layout.distanceFromHeading(a.first) - layout.distanceFromHeading(b.first))
    .slice(0, MOST_AMOUNTS)
    .sort((a, b) => a.first - b.first)
    .map((shown) => {
      const before = `${rowLabelBefore(layout, shown.first)} ${shown.before}`;
      return { shown, place: withWords(templatePathOf(shown.element), before, shown.after) };
    });
  return placed.map((amount) => {
    const alike = placed.filter(({ place }) => place === amount.place);
    const areEqual = alike.every(({ shown }) => shown.amount === amount.shown.amount);
    return areEqual
      ? amount
      : { ...amount, place: `${amount.place} (${alike.indexOf(amount) + 1} of ${alike.length})` };
  });
});
