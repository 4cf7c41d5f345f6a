import type { Element } from 'domhandler';
import type { Layout } from '../../../page/layout/layout.js';
import type { Piece } from '../../../page/layout/pieces.js';
import { isInline, textOf } from '../../../page/text.js';
import { childrenOf, closest, contains, endOf, orderOf, parentOf, UpTo } from '../../../page/tree.js';
import type { Line } from './lines.js';

/** How many ancestors are searched for a line's cell, for its row, and for the list around the row. */
const CELL_LEVELS = 3;
const ROW_LEVELS = 4;
const LIST_LEVELS = 4;
/** A value starts within this many pieces of text after its label. */
const VALUE_REACH = 3;
const VALUE_LIST_LEVELS = 3;

/** A label and its value, wherever the page sets two texts side by side. */
export interface Pair {
  name: string;
  value: string;
  /** How the page sets them apart: as a table or definition list, with a colon, or only by its layout. */
  form: 'table' | 'colon' | 'layout';
  label: Piece;
  /** The place of the first piece after the value. */
  end: number;
  /** The table or list that it is a row of. */
  group: Element;
  distance: number;
}

const LONGEST_NAME = 70;
const LONGEST_VALUE = 1_000;
const MOST_LINES_OF_VALUE = 12;
/** The most elements that a label and its value may span. */
const LARGEST_ROW = 60;
/** The group's name, the label and the value. */
const CELLS_OF_GROUPED_ROW = 3;
const MOST_COLUMNS = 12;
const COLON = /^([^:：]{1,70}?)\s?(?:：|:(?!\/\/|(?<=\d:)\d))\s?(.*)$/;
const BULLET = /^[\s•·●▪■◆★✔✓*–—-]+/;

/** Every pair in the lines, in order. A line belongs to one pair at most. */
export function findPairs(lines: readonly Line[], layout: Layout): Pair[] {
  const reader = new PairReader(lines, layout);
  const pairs: Pair[] = [];
  let done = 0;
  for (const [at, line] of lines.entries()) {
    if (line.first.index < done) continue;
    const pair = reader.inCells(line) ?? reader.byColon(line, at) ?? reader.byLayout(line, at);
    if (!pair) continue;
    // A value that is floated to the right comes first in the markup, with its colon.
    if (/^[:：]/.test(pair.name)) [pair.name, pair.value] = [pair.value, pair.name];
    pair.name = pair.name.replace(BULLET, '').replace(/\s?[:：]$/, '');
    // Some tables repeat the label in the value's cell.
    const repeated = pair.value.startsWith(`${pair.name}:`) ? pair.name.length : 0;
    pair.value = pair.value.slice(repeated).replace(/^[:：]\s?/, '');
    if (pair.name && pair.value && /\p{L}/u.test(pair.name)) pairs.push(pair);
    done = pair.end;
  }
  return pairs;
}

class PairReader {
  private readonly filledChildren = new Map<Element, Element[]>();

  constructor(
    private readonly lines: readonly Line[],
    private readonly layout: Layout,
  ) {}

  /** A table's row of two cells or of two such pairs, or a term with its definitions. */
  inCells(line: Line): Pair | undefined {
    const cell = closest(line.block, ({ name }) => name === 'td' || name === 'th' || name === 'dt', CELL_LEVELS);
    const row = cell && parentOf(cell);
    if (!cell || !row || this.layout.placeOf(cell) !== line.first.index || line.text.length > LONGEST_NAME)
      return undefined;
    const cells = this.cellsOf(row);
    const at = cells.indexOf(cell);
    const below = cell.name === 'th' ? this.cellBelow(row, at) : undefined;
    if (below) return pairOf(line, line.text, this.valueIn(below), 'table', line.last.index + 1, row);
    const values = cell.name === 'dt' ? definitionsAfter(cells, at) : valueCellAfter(cells, at);
    const last = values.at(-1);
    // A table that lays out the page has whole sections in its cells.
    if (!last || endOf(last) - orderOf(cell) > LARGEST_ROW || /[:：]\s?\S/.test(line.text)) return undefined;
    const group =
      closest(row, ({ name }) => name === 'table' || name === 'dl', UpTo.grandparent) ?? parentOf(row) ?? row;
    const value = values.map((part) => this.valueIn(part)).join(', ');
    return pairOf(line, line.text, value, 'table', this.layout.placeAfter(last), group);
  }

  /** Reads a horizontal table, which has one row of labels above one row of values. */
  private cellBelow(row: Element, at: number): Element | undefined {
    const labels = this.cellsOf(row);
    const isHeadRow = labels.length > 2 && labels.length <= MOST_COLUMNS && labels.every(({ name }) => name === 'th');
    const table = isHeadRow && closest(row, ({ name }) => name === 'table', UpTo.grandparent);
    if (!table || endOf(table) - orderOf(table) > 2 * LARGEST_ROW) return undefined;
    const rows = childrenOf(table).flatMap((part) => (part.name === 'tr' ? part : childrenOf(part)));
    const values = rows.length === 2 && rows[0] === row ? this.cellsOf(rows[1] as Element) : [];
    return values.length === labels.length ? values[at] : undefined;
  }

  /** "Weight: 2 kg" in one line, or "Weight:" with its value in the next. */
  byColon(line: Line, at: number): Pair | undefined {
    const [, name, value] = (/[:：]/.test(line.text) && COLON.exec(line.text)) || [];
    if (name === undefined) return undefined;
    const group =
      line.block.name === 'li' || this.fillsItsBlock(line) ? (parentOf(line.block) ?? line.block) : line.block;
    if (value) return pairOf(line, name, value, 'colon', line.last.index + 1, group);
    const row = this.rowOf(line, at);
    if (row) return { ...row, name, form: 'colon' };
    const next = this.lines[at + 1];
    const isValue = next?.first.index === line.last.index + 1 && !/[:：]/.test(next.text) && next.block.name !== 'li';
    if (!isValue || !(contains(line.block, next.block) || next.block.parent === line.block.parent)) return undefined;
    return pairOf(line, name, next.text, 'colon', next.last.index + 1, group);
  }

  /** Reads an element that holds only a label and a value, or a grid in which labels and values alternate. */
  byLayout(line: Line, at: number): Pair | undefined {
    const { first, last, block } = line;
    if (first.text.length > LONGEST_NAME || first.control) return undefined;
    if (first === last) return this.rowOf(line, at);
    // Two inline elements that the style sheet sets apart, as in <li><span>Weight</span><span>2 kg</span></li>.
    const label = closest(first.element, (part) => part.parent === block || part === block);
    const valueElement = closest(last.element, (part) => part.parent === block || part === block);
    const second = this.layout.pieces[first.index + 1] as Piece;
    const isSplit =
      label !== valueElement &&
      valueElement &&
      (valueElement === block ? second === last : contains(valueElement, second.element));
    if (!isSplit || !this.fillsItsBlock(line) || /^[\p{Ll}–—,.-]/u.test(valueElement === block ? second.text : ''))
      return undefined;
    const value = line.text.slice(first.text.length).trim();
    return pairOf(line, first.text, value, 'layout', last.index + 1, this.listAround(block));
  }

  private rowOf(line: Line, at: number): Pair | undefined {
    const next = this.lines[at + 1];
    if (!next || next.first.index > line.last.index + VALUE_REACH || line.text.length > LONGEST_NAME) return undefined;
    const row = closest(line.block, (part) => contains(part, next.block), ROW_LEVELS);
    if (!row || row.name === 'tr' || row.name === 'ul' || (row.name === 'ol' && line.block.name === 'li'))
      return undefined;
    const [label, value] = [line, next].map(({ block }) =>
      closest(block, (part) => part.parent === row || part === row),
    );
    if (!label || !value || label === value || endOf(value) - orderOf(value) > LARGEST_ROW) return undefined;
    const end = value === row ? next.last.index + 1 : this.layout.placeAfter(value);
    if (!this.isOneValue(at + 1, end)) return undefined;
    const text = value === row ? next.text : this.valueIn(value);
    if (this.layout.placeOf(row) === line.first.index && this.layout.placeAfter(row) === end)
      return pairOf(line, line.text, text, 'layout', end, this.listAround(row));
    if (label === row || value === row || this.layout.placeOf(label) !== line.first.index) return undefined;
    return cellsAlternate(this.cellsOf(row), label, value)
      ? pairOf(line, line.text, text, 'layout', end, row)
      : undefined;
  }

  /** A value is one line, or a few that are alike. Anything more is a section under its title, with rows of its own. */
  private isOneValue(from: number, end: number): boolean {
    const lines = this.lines.slice(from, from + MOST_LINES_OF_VALUE + 1).filter(({ first }) => first.index < end);
    if (!lines[0]) return false;
    const { block: first, first: piece, last } = lines[0];
    if (closest(first, ({ name }) => name === 'td' || name === 'th' || name === 'dt', UpTo.parent)) return false;
    if (lines.length === 1)
      return piece === last || !/^[:：]|[:：]$/.test(`${this.layout.pieces[piece.index + 1]?.text[0]}${piece.text}`);
    const isAlike = ({ block, text, first: start, last: stop }: Line): boolean =>
      cellSignatureOf(block) === cellSignatureOf(first) &&
      (start === stop || start.element === block) &&
      !/[:：]/.test(text);
    return lines.length <= MOST_LINES_OF_VALUE && lines.every(isAlike);
  }

  private fillsItsBlock({ block, first, last }: Line): boolean {
    return this.layout.placeOf(block) === first.index && this.layout.placeAfter(block) === last.index + 1;
  }

  /** The nearest element around a row that holds more text than the row. */
  private listAround(row: Element): Element {
    const [start, end] = [this.layout.placeOf(row), this.layout.placeAfter(row)];
    const holdsMore = (part: Element): boolean =>
      this.layout.placeOf(part) < start || this.layout.placeAfter(part) > end;
    return closest(row, (part) => part !== row && holdsMore(part), LIST_LEVELS) ?? row;
  }

  /** A row's children that hold more than a colon or leading dots. */
  private cellsOf(row: Element): Element[] {
    let cells = this.filledChildren.get(row);
    if (!cells) {
      cells = childrenOf(row).filter((cell) => {
        const first = this.layout.pieces[this.layout.placeOf(cell)];
        return (
          (first && contains(cell, first.element) && !/^[:：.…\s]+$/.test(first.text)) ||
          this.layout.placeAfter(cell) > this.layout.placeOf(cell) + 1
        );
      });
      this.filledChildren.set(row, cells);
    }
    return cells;
  }

  /** A list of values reads "Red, Blue". */
  private valueIn(cell: Element): string {
    const list = closest(
      this.layout.pieces[this.layout.placeOf(cell)]?.element ?? cell,
      ({ name }) => name === 'ul',
      VALUE_LIST_LEVELS,
    );
    const items = list && contains(cell, list) ? childrenOf(list).slice(0, MOST_LINES_OF_VALUE) : [cell];
    const skip = (part: Element): boolean =>
      part.name === 'select' || (!isInline(part) && /tooltip/i.test(part.attribs.class ?? ''));
    return items.map((item) => textOf(item, { limit: LONGEST_VALUE, skip })).join(', ');
  }
}

function pairOf(line: Line, name: string, value: string, form: Pair['form'], end: number, group: Element): Pair {
  return { name, value, form, label: line.first, end, group, distance: line.distance };
}

/** The `dd` elements after a `dt`. Some pages write the value as a second `dt`, so any pair of cells is accepted. */
function definitionsAfter(cells: Element[], at: number): Element[] {
  if (cells.length === 2 && at === 0) return cells.slice(1);
  const following = cells.slice(at + 1, at + 1 + MOST_LINES_OF_VALUE);
  const end = following.findIndex(({ name }) => name !== 'dd');
  return end === -1 ? following : following.slice(0, end);
}

/** A row with more values than labels belongs to a size chart or a comparison. */
function valueCellAfter(cells: Element[], at: number): Element[] {
  const [label, value] = [cells[at], cells[at + 1]];
  if (!label || !value || (label.name === 'th' && value.name === 'th')) return [];
  // A first cell that spans rows names their group.
  const spanning = cells.length === CELLS_OF_GROUPED_ROW && Number(cells[0]?.attribs.rowspan) > 1 ? 1 : 0;
  if (cells.length - spanning === 2) return at === spanning ? [value] : [];
  const hasColon = /[:：]$/.test(textOf(label, { limit: LONGEST_NAME }));
  return cells.length % 2 === 0 && at % 2 === 0 && (hasColon || cellsAlternate(cells, label, value)) ? [value] : [];
}

function cellSignatureOf(cell: Element | undefined): string {
  return `${cell?.name}.${cell?.attribs.class ?? ''}`;
}

/** Whether cells of the label's kind and of the value's follow each other at least twice. */
function cellsAlternate(cells: Element[], label: Element, value: Element): boolean {
  const at = cells.indexOf(label);
  const isTurn = (from: number): boolean =>
    cellSignatureOf(cells[from]) === cellSignatureOf(label) &&
    cellSignatureOf(cells[from + 1]) === cellSignatureOf(value);
  return at !== -1 && cellSignatureOf(label) !== cellSignatureOf(value) && (isTurn(at + 2) || isTurn(at - 2));
}
