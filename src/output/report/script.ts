import * as changeView from './browser/change-view.js';
import * as charts from './browser/charts.js';
import * as comparisonView from './browser/comparison-view.js';
import * as hostView from './browser/host-view.js';
import * as list from './browser/list.js';
import * as markup from './browser/markup.js';
import * as search from './browser/search.js';
import * as start from './browser/start.js';
import * as view from './browser/view.js';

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
