import { forgetTokens } from '../values/wording.js';
import { NO_CHILDREN } from './html/tree-builder.js';
import type { Page } from './page.js';

/**
 * Takes a page's tree apart once it has been read. Each node leads to every other, so one dead object in V8's old
 * generation would have the whole tree copied there too.
 */
export function releasePage({ elements, byTag, derived }: Page): void {
  for (const element of elements) {
    for (const child of element.children) child.parent = child.prev = child.next = null;
    element.children = NO_CHILDREN;
  }
  for (const list of [elements, ...byTag.values()]) list.length = 0;
  derived.clear();
  forgetTokens();
}
