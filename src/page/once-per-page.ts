import type { Page } from './page.js';

/**
 * Caches a value for each page, computed on first use. The cache is on the page itself, because a WeakMap would keep
 * every DOM tree alive until a full garbage collection.
 */
export function oncePerPage<Value>(compute: (page: Page) => Value): (page: Page) => Value {
  return (page) => {
    if (!page.derived.has(compute)) page.derived.set(compute, compute(page));
    return page.derived.get(compute) as Value;
  };
}
