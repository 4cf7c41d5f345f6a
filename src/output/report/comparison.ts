import type { ComparisonCounts, Standing } from '../../model/comparison.js';
import { comparisonView, type ShownProduct } from './browser/comparison-view.js';
import { html, number } from './browser/markup.js';
import type { ViewContext } from './browser/view.js';
import { dropDown, FIRST_ROWS_SHOWN, nameFilter, type Section, tableSection } from './sections.js';

const STANDING_WORDS: [Standing, string][] = [
  ['undercut', 'A rival is cheaper'],
  ['cheapest', 'You are cheapest'],
  ['unranked', 'Not ranked'],
  ['unmatched', 'No match'],
];

export function comparisonSection(
  counts: ComparisonCounts | undefined,
  rows: readonly ShownProduct[],
  context: ViewContext,
): Section | null {
  if (!counts) return null;
  const standings = STANDING_WORDS.filter(([standing]) => counts[standing] > 0);
  const options = standings.map(([standing, words]): [string, string] => [
    standing,
    `${words} (${number(counts[standing])})`,
  ]);
  const table = {
    id: 'comparison',
    title: 'Who is cheaper',
    label: 'Comparison',
    remark: standings.map(([standing, words]) => `${words}: ${number(counts[standing])}`).join(' · '),
    view: comparisonView(),
    rows,
    shown: FIRST_ROWS_SHOWN,
    controls: html`${dropDown('standing', 'Standing', [['', 'All products'], ...options])}${nameFilter('Filter your products')}`,
    columns: [
      { title: 'Your product', sort: 'name', isText: true },
      { title: 'Cheapest rival', sort: 'host', isText: true },
      { title: 'You are', sort: 'gap', meaning: "Your price against the cheapest rival's", isSorted: true },
      { title: 'Your price', sort: 'price' },
      { title: 'Their price', sort: 'cheapest' },
      { title: 'Rank', sort: 'rank', meaning: '1 is cheapest, among you and the rivals in stock' },
      { title: 'Offers' },
    ],
    footnote:
      counts.products > rows.length &&
      html`This page holds ${number(rows.length)} of your ${number(counts.products)} products, with the widest gaps among them. <code>COMPARISON</code> and the dataset <code>comparison</code> have all.`,
  };
  return tableSection(table, context);
}
