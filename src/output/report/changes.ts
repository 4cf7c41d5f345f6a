import { CHANGE_KINDS, type ChangeKind } from '../../model/change.js';
import type { CatalogueFindings } from '../summary.js';
import { CHANGE_LABELS, changeView, type ShownChange } from './browser/change-view.js';
import { html, number } from './browser/markup.js';
import type { ViewContext } from './browser/view.js';
import { dropDown, FIRST_ROWS_SHOWN, nameFilter, plainSection, type Section, tableSection } from './sections.js';

const KIND_WORDS = Object.entries(CHANGE_LABELS) as [ChangeKind, string][];

export function changesSection(
  findings: CatalogueFindings | null,
  rows: readonly ShownChange[],
  context: ViewContext,
): Section | null {
  if (!findings) return null;
  const { name, changeCounts } = findings;
  const heading = { id: 'changes', title: 'Changes' };
  const total = CHANGE_KINDS.reduce((sum, kind) => sum + changeCounts[kind], 0);
  if (total === 0) return plainSection(heading, html`<p class="card muted">Nothing changed.</p>`);

  const kinds = KIND_WORDS.filter(([kind]) => changeCounts[kind] > 0);
  const counts = kinds.map(([kind, word]) => `${number(changeCounts[kind])} ${word.toLowerCase()}`).join(' · ');
  const controls = html`${dropDown('kind', 'Kind of change', [['', 'All kinds'], ...kinds])}${dropDown(
    'direction',
    'Direction',
    [
      ['', 'Up and down'],
      ['down', 'Price down'],
      ['up', 'Price up'],
    ],
  )}${nameFilter('Filter the changes')}`;
  const table = {
    ...heading,
    remark: counts,
    view: changeView(),
    rows,
    shown: FIRST_ROWS_SHOWN,
    controls,
    columns: [
      { title: 'Product', sort: 'name', isText: true },
      { title: 'Shop', sort: 'host', isText: true },
      { title: 'Change', sort: 'size', meaning: 'By how much the price moved, up or down', isSorted: true },
      { title: 'Before', sort: 'before' },
      { title: 'After', sort: 'after' },
      { title: 'History' },
    ],
    footnote:
      total > rows.length &&
      html`This page holds ${number(rows.length)} of the ${number(total)} changes, with the largest price moves among them. <code>CHANGES</code> and the dataset <code>${name}-changes</code> have all.`,
  };
  return tableSection(table, context);
}
