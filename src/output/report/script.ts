import * as changeView from './browser/change-view.js';
import * as charts from './browser/charts.js';
import * as comparisonView from './browser/comparison-view.js';
import * as hostView from './browser/host-view.js';
import * as list from './browser/list.js';
import * as markup from './browser/markup.js';
import * as search from './browser/search.js';
import * as start from './browser/start.js';
import * as view from './browser/view.js';

const ROWS_PER_PIECE = 1_000;
const MODULES = [markup, charts, view, changeView, comparisonView, hostView, search, list, start];

/** The source of ./browser, as one script. */
export const SCRIPT = [
  '(() => {',
  // tsx wraps functions in a call of this helper.
  'const __name = (target) => target;',
  ...MODULES.flatMap(({ IN_BROWSER }) => Object.entries(IN_BROWSER)).map(
    ([name, value]) => `const ${name} = ${typeof value === 'function' ? value : JSON.stringify(value)};`,
  ),
  'startReport();',
  '})();',
].join('\n');

/** The page's `PageData` as JSON. It is made in pieces, since 100,000 rows as one string would be copied several times. */
export function scriptData(context: view.ViewContext, tables: { id: string; rows: readonly object[] }[]): Buffer[] {
  const pieces = [Buffer.from(`{"context":${scriptJson(context)},"tables":{`)];
  tables.forEach(({ id, rows }, place) => {
    pieces.push(
      Buffer.from(`${place > 0 ? ',' : ''}"${id}":{"keys":${scriptJson(Object.keys(rows[0] ?? {}))},"values":[`),
    );
    for (let start = 0; start < rows.length; start += ROWS_PER_PIECE) {
      const values = rows.slice(start, start + ROWS_PER_PIECE).map((row) => scriptJson(Object.values(row)));
      pieces.push(Buffer.from(`${start > 0 ? ',' : ''}${values.join()}`));
    }
    pieces.push(Buffer.from(']}'));
  });
  return [...pieces, Buffer.from('}}')];
}

/** JSON that is safe inside a script element, which only `<` can end. */
function scriptJson(value: unknown): string {
  return JSON.stringify(value).replaceAll('<', '\\u003c');
}
