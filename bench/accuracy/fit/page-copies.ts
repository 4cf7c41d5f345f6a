import { createHash } from 'node:crypto';
import { Text } from 'domhandler';
import { layoutOf } from '../../../src/page/layout/layout.js';
import type { Page } from '../../../src/page/page.js';
import { parsePage } from '../../../src/page/parse-page.js';
import { matchesLabel } from '../compare.js';
import type { Label } from '../corpus.js';
import type { TrainingPage } from './training-pages.js';

/**
 * A real page also stands for what a redesign might make of it: without markup, with generated class names
 * too, or with its price left to a script. Only `whole` and `stripped` copies are scored.
 */
export type CopyKind = 'whole' | 'stripped' | 'hashed' | 'unpriced';

export interface Copy {
  kind: CopyKind;
  page: Page;
  label: Label;
}

/** In pieces of text: the regular price and the saving go with the price. */
const PRICE_BOX = 6;
/** Generated pages leave out what is not to be seen, so these names are kept. */
const HIDES = /hid|none|modal|popup/i;

/** The page as it is, and the copies made from it. Use each before asking for the next: they share one tree. */
export function* copiesOf(source: TrainingPage): Generator<Copy> {
  const { label, read } = source;
  yield { kind: 'whole', page: parsePage(read(), new URL(label.url)), label };
  if (source.shop !== null) yield* strippedCopiesOf(source);
}

/** All that the ranking needs: without markup a page shows the same amounts, and is parsed faster. */
export function* strippedCopiesOf({ label, shop, read, readStripped }: TrainingPage): Generator<Copy> {
  if (!label.price) return;
  const page = parsePage(shop === null ? read() : readStripped(), new URL(label.url));
  yield { kind: 'stripped', page, label };
  if (shop === null) return;
  const blanked = blankPrice(page, label.price);
  if (blanked.size > 0) yield { kind: 'unpriced', page, label: { ...label, price: [] } };
  for (const [node, text] of blanked) node.data = text;
  hashNames(page);
  yield { kind: 'hashed', page, label };
}

/** Gives the text that each emptied node had. */
function blankPrice(page: Page, prices: unknown[]): Map<Text, string> {
  const { amounts, pieces } = layoutOf(page);
  const right = amounts.filter(({ amount }) => matchesLabel('price', amount, prices));
  const blanked = new Map<Text, string>();
  for (const { first, last } of amounts.filter((one) =>
    right.some((price) => Math.abs(price.first - one.first) <= PRICE_BOX),
  )) {
    for (const node of pieces.slice(first, last + 1).flatMap(({ element }) => element.children)) {
      if (!(node instanceof Text) || blanked.has(node)) continue;
      blanked.set(node, node.data);
      node.data = '';
    }
  }
  page.derived.clear();
  return blanked;
}

function hashNames(page: Page): void {
  const hashes = new Map<string, string>();
  const hash = (name: string): string => {
    if (!hashes.has(name)) hashes.set(name, `x${createHash('md5').update(name).digest('hex').slice(0, 6)}`);
    return HIDES.test(name) ? name : (hashes.get(name) as string);
  };
  for (const { attribs } of page.elements) {
    for (const key of ['class', 'id', 'data-testid', 'data-test', 'data-test-id', 'data-qa']) {
      const names = attribs[key];
      if (names) attribs[key] = names.replace(/\S+/g, hash);
    }
  }
  page.derived.clear();
}
