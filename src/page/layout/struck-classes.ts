import { Text } from 'domhandler';
import { elementsNamed, type Page } from '../page.js';

const LONGEST_RULE = 600;
const MOST_RULES = 200;

/** Classes that the page's inline style sheets cross out. Generated names such as `css-1i6dsa8` say nothing themselves. */
export function findStruckClasses(page: Page): Set<string> {
  const classes = new Set<string>();
  let rules = 0;
  for (const { children } of elementsNamed(page, 'style')) {
    if (!(children[0] instanceof Text)) continue;
    const css = children[0].data;
    for (
      let at = css.indexOf('line-through');
      at !== -1 && rules++ < MOST_RULES;
      at = css.indexOf('line-through', at + 1)
    ) {
      const [selectors = ''] =
        css
          .slice(Math.max(0, at - LONGEST_RULE), at)
          .split('}')
          .at(-1)
          ?.split('{')
          .slice(-2) ?? [];
      // Only a selector of one class is taken, since a longer one such as `.sale .price` applies only in some places.
      for (const selector of selectors.split(','))
        if (/^\s*\.[\w-]+\s*$/.test(selector)) classes.add(selector.trim().slice(1));
    }
  }
  return classes;
}
