import type { Element } from 'domhandler';
import type { Layout } from '../../page/layout/layout.js';
import { childrenOf, closest, parentOf, UpTo } from '../../page/tree.js';
import { compareAmounts } from '../../values/money.js';
import type { ReadAmount } from './price-roles.js';

/** "10+", "10 – 49", "ab 50 Stück", "Buy 10 for". */
const QUANTITY = /^\D{0,12}?(\d{1,3}(?:[.,\s]?\d{3})?)(?:\s?[-–]\s?[\d.,]+)?[^\d%]{0,16}$/;
const LONGEST_QUANTITY = 30;
/** How many ancestors of an amount are searched for its cell or list item. */
const CELL_LEVELS = 4;
/** A tier's quantity stands in the first this many pieces of text of its cell. */
const QUANTITY_PIECES = 3;

interface Tier {
  quantity: number;
  amounts: ReadAmount[];
}

/**
 * Marks quantity discounts. In a table whose prices fall as its quantities rise, only the first tier is the price of
 * one item.
 */
export function markTiers(layout: Layout, amounts: ReadAmount[]): void {
  for (const steps of findTierTables(layout, amounts)) {
    const descends = steps.every((step, index) => {
      const [price, next] = [step.amounts[0] as ReadAmount, steps[index + 1]];
      if (!next) return true;
      const nextPrice = next.amounts[0] as ReadAmount;
      return step.quantity < next.quantity && compareAmounts(nextPrice.shown.amount, price.shown.amount) < 0;
    });
    if (!descends) continue;
    for (const amount of steps.slice(1).flatMap((step) => step.amounts)) {
      [amount.role, amount.isRoleDoubtful] = ['tier', false];
    }
  }
}

/** The tiers of each table or list, whether they run down its rows or along one row. */
function findTierTables(layout: Layout, amounts: ReadAmount[]): Tier[][] {
  const tables = new Map<Element, Map<Element, Tier>>();
  for (const amount of amounts) {
    const cell = closest(amount.shown.element, ({ name }) => name === 'td' || name === 'li', CELL_LEVELS);
    const row = cell?.name === 'td' ? parentOf(cell) : cell;
    if (amount.role !== 'selling' || !cell || !row) continue;
    const inRow = quantityOpening(layout, row);
    const quantity = inRow ?? quantityOpening(layout, cellAbove(cell, row));
    const place = inRow === undefined ? cell : row;
    const holder = parentOf(place);
    if (quantity === undefined || !holder) continue;
    const steps = tables.get(holder) ?? new Map<Element, Tier>();
    tables.set(holder, steps.set(place, { quantity, amounts: [...(steps.get(place)?.amounts ?? []), amount] }));
  }
  return [...tables.values()].map((steps) => [...steps.values()]);
}

function quantityOpening(layout: Layout, element: Element | undefined): number | undefined {
  if (!element) return undefined;
  const start = layout.placeOf(element);
  const pieces = layout.pieces.slice(start, Math.min(start + QUANTITY_PIECES, layout.placeAfter(element)));
  const priced = pieces.findIndex(({ index }) => layout.amounts.some(({ first }) => first === index));
  const text = (priced === -1 ? pieces : pieces.slice(0, priced)).map((piece) => piece.text).join(' ');
  const digits = text.length <= LONGEST_QUANTITY ? QUANTITY.exec(text)?.[1] : undefined;
  return digits ? Number(digits.replace(/\D/g, '')) : undefined;
}

/** The cell of the table's first row in the same column. */
function cellAbove(cell: Element, row: Element): Element | undefined {
  const table = cell === row ? null : closest(row, ({ name }) => name === 'table', UpTo.grandparent);
  const [part] = table ? childrenOf(table).filter(({ name }) => /^t(r|head|body)$/.test(name)) : [];
  const top = part?.name === 'tr' ? part : part && childrenOf(part)[0];
  return top && top !== row ? childrenOf(top)[childrenOf(row).indexOf(cell)] : undefined;
}
