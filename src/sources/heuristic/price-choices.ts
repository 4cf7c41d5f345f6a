import type { Element } from 'domhandler';
import type { Amount } from '../../page/layout/amounts.js';
import type { Layout } from '../../page/layout/layout.js';
import { namesOf } from '../../page/layout/names.js';
import { elementsNamed, type Page } from '../../page/page.js';
import { childrenOf, contains, parentOf, within } from '../../page/tree.js';

/** A tick box's row is an add-on only if it is this many times smaller than the largest tile. */
const ADD_ON_SIZE_DIVISOR = 3;

/** An amount in one of a set of options, or at a tick box that adds something to the order. */
export type Choice = 'chosen' | 'unchosen' | 'open' | 'add-on';

const MOST_LEVELS = 5;
/** The most pieces of text that one option's tile may hold. */
const LARGEST_TILE = 12;
const MOST_TILES = 40;
const MARKS_CHOSEN = ['aria-current', 'aria-checked', 'aria-selected', 'aria-pressed', 'data-selected'];
const CHOSEN_NAME = /(?<!\b(un|not|in)-?)\b(selected|active|checked|chosen|current(?!-?price)|select(?= |$))\b/;

export function choiceOf(page: Page, layout: Layout, amount: Amount): Choice | null {
  const { control, element } = amount.piece;
  if (element.name === 'option') return isShownOption(element) ? 'chosen' : 'open';
  const input = control?.name === 'label' ? inputOf(page, control) : undefined;
  if (input?.attribs.type === 'checkbox') return input.attribs.checked === undefined ? 'add-on' : 'open';
  if (input?.attribs.type === 'radio' && input.attribs.checked !== undefined) return 'chosen';
  return choiceAmongTiles(page, layout, amount) ?? (control?.name === 'label' ? 'open' : null);
}

/** A select shows its first option unless another is selected. */
function isShownOption(option: Element): boolean {
  const select = parentOf(option);
  if (option.attribs.selected !== undefined || !select) return true;
  const options = childrenOf(select);
  return options[0] === option && options.every(({ attribs }) => attribs.selected === undefined);
}

function inputOf(page: Page, label: Element): Element | undefined {
  return page.byId.get(label.attribs.for ?? '') ?? inputsIn(page, label)[0];
}

function inputsIn(page: Page, element: Element): Element[] {
  return within(element, elementsNamed(page, 'input'), (input) => input);
}

/** Reads option tiles: similar siblings that each hold words and an amount, of which one is marked as selected. */
function choiceAmongTiles(page: Page, layout: Layout, amount: Amount): Choice | null {
  let tile: Element | null = amount.element;
  for (let level = 0; tile && level <= MOST_LEVELS; level++, tile = parentOf(tile)) {
    const size = layout.placeAfter(tile) - layout.placeOf(tile);
    const row = parentOf(tile);
    if (!row || size > LARGEST_TILE || (layout.heading && contains(tile, layout.heading))) return null;
    const hasWords = size > amount.last - amount.first + 1 || /\p{L}/u.test(amount.before + amount.after);
    if (!hasWords || row.children.length > 2 * MOST_TILES) continue;
    const own = tile;
    const inputs = inputsIn(page, tile);
    if (inputs.length === 1 && inputs[0]?.attribs.type === 'checkbox' && size <= LARGEST_TILE / ADD_ON_SIZE_DIVISOR)
      return inputs[0].attribs.checked === undefined ? 'add-on' : 'open';
    const tiles = childrenOf(row).filter(
      (sibling) =>
        isLike(layout, sibling, own) && within(sibling, layout.amounts, ({ piece }) => piece.element).length > 0,
    );
    const chosen = tiles.length > 1 ? tiles.filter((one) => isMarkedChosen(page, one)) : [];
    if (chosen.length === 1) return chosen[0] === tile ? 'chosen' : 'unchosen';
  }
  return null;
}

function isLike(layout: Layout, sibling: Element, tile: Element): boolean {
  const [names, ownNames] = [sibling, tile].map(({ attribs }) => attribs.class?.split(' ')[0] ?? '');
  const isSameClass = names === ownNames || [names, ownNames].some((name) => CHOSEN_NAME.test(name ?? ''));
  return (
    sibling.name === tile.name && isSameClass && layout.placeAfter(sibling) - layout.placeOf(sibling) <= LARGEST_TILE
  );
}

function isMarkedChosen(page: Page, tile: Element): boolean {
  const [only, second] = childrenOf(tile);
  const isMarked = (part: Element): boolean =>
    MARKS_CHOSEN.some((name) => /^(true|page)$/.test(part.attribs[name] ?? '')) ||
    (CHOSEN_NAME.test(namesOf(part)) && !/price/.test(namesOf(part)));
  return (
    isMarked(tile) ||
    (!!only && !second && isMarked(only)) ||
    inputsIn(page, tile).some(({ attribs }) => attribs.type === 'radio' && attribs.checked !== undefined)
  );
}
