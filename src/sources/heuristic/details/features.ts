import type { Element } from 'domhandler';
import { Zone } from '../../../page/layout/zones.js';
import { closest, parentOf, UpTo } from '../../../page/tree.js';
import { Vocabulary } from '../../../values/detail-wording.js';
import type { Line } from './lines.js';
import type { Pair } from './pairs.js';
import { type ProductArea, Section } from './product-area.js';

const TITLES = new Vocabulary(['features', 'description']);
const ABOUT_THE_SALE = new Vocabulary(['shipping', 'shopTerms', 'instalment', 'inStock', 'buy', 'reviews', 'choose']);
const TABS = new Vocabulary(['description', 'specifications']);
const TYPED_BULLET = /^(?:[•·●▪■◆★✔✓✅・]\ufe0f?\s?|[*–-]\s)/;
const FEWEST_POINTS = 2;
const LONGEST_TITLE = 40;
/** Selling points are looked for within this many pieces of text from the heading. */
const REACH = 400;
const BESIDE_HEADING = 40;
/** Shorter items beside the heading are tabs, badges or options. */
const SHORTEST_UNTITLED_AVERAGE = 25;
/** An untitled list needs more than this many items for each one that is no selling point. */
const POINTS_PER_STRAY_ITEM = 4;

/** How surely a list is the product's selling points. */
const Certainty = { none: 0, besideHeading: 1, inDescription: 2, named: 3, titled: 4 } as const;

interface BulletList {
  holder: Element;
  points: Line[];
  title: Line | undefined;
}

/** The list of selling points: the one that is titled or named so, or else the first in the description. */
export function findFeatures(
  lines: readonly Line[],
  specifications: readonly Pair[],
  area: ProductArea,
): { points: string[]; holder: Element } | undefined {
  const specified = new Set(specifications.map(({ label }) => label));
  let best: { list: BulletList; certainty: number } | undefined;
  for (const list of findBulletLists(lines)) {
    const certainty = certaintyOfList(list, area);
    if (certainty <= (best?.certainty ?? Certainty.none)) continue;
    const isTable =
      certainty < Certainty.titled &&
      2 * list.points.filter(({ first }) => specified.has(first)).length > list.points.length;
    if (!isTable && isAboutProduct(list, certainty) && area.holds(list.holder)) best = { list, certainty };
  }
  return (
    best && { points: best.list.points.map(({ text }) => text.replace(TYPED_BULLET, '')), holder: best.list.holder }
  );
}

/** Items of one list, and lines that open with a typed bullet. */
function findBulletLists(lines: readonly Line[]): BulletList[] {
  const lists: BulletList[] = [];
  let previousItem: Element | null = null;
  for (const [at, line] of lines.entries()) {
    if (line.distance > REACH || line.first.zones & Zone.dialog) continue;
    const item = closest(line.block, ({ name }) => name === 'li', UpTo.grandparent);
    const holder = item ? parentOf(item) : TYPED_BULLET.test(line.text) ? parentOf(line.block) : null;
    const list = lists.at(-1);
    if (holder && list?.holder !== holder) lists.push({ holder, points: [line], title: lines[at - 1] });
    else if (holder && list && item && item === previousItem) {
      const point = list.points.pop() as Line;
      list.points.push({ ...point, text: `${point.text} ${line.text}` });
    } else if (holder) list?.points.push(line);
    previousItem = item;
  }
  return lists.filter(({ points }) => points.length >= FEWEST_POINTS);
}

function certaintyOfList({ holder, points, title }: BulletList, area: ProductArea): number {
  const { first, distance } = points[0] as Line;
  const sections = area.sectionsOf(holder);
  if (sections & Section.terms) return Certainty.none;
  const topic = title && title.text.length <= LONGEST_TITLE ? TITLES.topicOf(title.text) : undefined;
  if (topic === 'features') return Certainty.titled;
  const averageLength = points.reduce((sum, { text }) => sum + text.length, 0) / points.length;
  const isWordy = averageLength >= SHORTEST_UNTITLED_AVERAGE;
  if (topic || (first.zones & Zone.description && (isWordy || !(first.zones & Zone.hidden))))
    return sections & Section.features ? Certainty.named : Certainty.inDescription;
  if (!isWordy || first.zones & Zone.hidden) return Certainty.none;
  if (sections & Section.features && points.length > FEWEST_POINTS) return Certainty.named;
  const isBelowHeading = !area.layout.heading || first.index > area.layout.placeOf(area.layout.heading);
  return isBelowHeading && distance <= BESIDE_HEADING && points.length > FEWEST_POINTS
    ? Certainty.besideHeading
    : Certainty.none;
}

/** Not a menu, a list of options, or the shop's promises of free delivery and easy returns. */
function isAboutProduct({ points, title }: BulletList, certainty: number): boolean {
  const others = points.filter(
    ({ text, first, last }) =>
      (first.control && last.control) ||
      /\p{Sc}|\d{4} ?\d{3}/u.test(text) ||
      ABOUT_THE_SALE.topicIn(text) ||
      TABS.topicOf(text),
  );
  if (certainty === Certainty.titled) return 2 * others.length < points.length;
  if (title && !title.first.control && title.text.length <= LONGEST_TITLE && ABOUT_THE_SALE.topicIn(title.text))
    return false;
  return certainty === Certainty.besideHeading
    ? others.length === 0
    : POINTS_PER_STRAY_ITEM * others.length < points.length;
}
