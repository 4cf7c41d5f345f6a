import type { Page } from './page.js';

/**
 * Works something out for a page when it is first needed, and once however often it is asked for. The page
 * holds the result: in a WeakMap it would keep every tree alive until a full collection.
 */
export function oncePerPage<Value>(workOut: (page: Page) => Value): (page: Page) => Value {
  return (page) => {
    if (!page.derived.has(workOut)) page.derived.set(workOut, workOut(page));
    return page.derived.get(workOut) as Value;
  };
}
