import type { Page } from 'playwright';
import { PAGE_LIMITS } from '../../model/limits.js';
import { hasWording } from '../../values/wording.js';
import { CRAWL_LIMITS } from '../run/limits.js';
import { COLLECT_LINKS, pressControl, RESTORE_LINKS, SCROLL_AND_LIST_CONTROLS } from './in-page.js';
import type { PageWatch } from './page-watch.js';

/** How long a page must rest before a scroll or a press is taken to have brought nothing. */
const REST_MILLIS = { idle: 300, withTimers: 1_000 };
/** A page may ignore a scroll or a press that comes while it is still drawing the last batch. */
const EMPTY_ROUNDS_TO_END = 2;
const LONGEST_ROUND_MILLIS = 10_000;

/**
 * Scrolls a listing and presses its "load more" until no new link comes. Gives `false` if it stopped at a limit.
 * Each round asks the shop for a page's worth of products, so it waits for its turn under the host's rate.
 */
export async function expandListing(page: Page, watch: PageWatch, takeTurn: () => boolean): Promise<boolean> {
  const deadline = performance.now() + CRAWL_LIMITS.listingSecs * 1000;
  let links = await page.evaluate<number>(COLLECT_LINKS);
  let emptyRounds = 0;
  for (let round = 0; round < CRAWL_LIMITS.listingRounds && emptyRounds < EMPTY_ROUNDS_TO_END; round++) {
    while (!takeTurn() && performance.now() < deadline) await watch.next();
    if (performance.now() >= deadline) break;
    const labels = await page.evaluate<string[]>(SCROLL_AND_LIST_CONTROLS);
    // The filters above a grid have their own "show more", so the last one is tried.
    const more = labels.findLastIndex((label) => hasWording(label, 'loadMore'));
    const control = more >= 0 ? more : labels.findLastIndex((label) => hasWording(label, 'nextPage'));
    if (control >= 0) await page.evaluate(pressControl(control));
    const before = links;
    links = await awaitMoreLinks(page, watch, before);
    emptyRounds = links === before ? emptyRounds + 1 : 0;
    if (links >= PAGE_LIMITS.links || performance.now() > deadline) break;
  }
  await page.evaluate(RESTORE_LINKS);
  return emptyRounds >= EMPTY_ROUNDS_TO_END;
}

async function awaitMoreLinks(page: Page, watch: PageWatch, known: number): Promise<number> {
  const deadline = performance.now() + LONGEST_ROUND_MILLIS;
  watch.restartClocks();
  for (;;) {
    const { restMillis, hasTimers } = await watch.next();
    const links = await page.evaluate<number>(COLLECT_LINKS);
    if (links > known || performance.now() > deadline || restMillis >= REST_MILLIS[hasTimers ? 'withTimers' : 'idle'])
      return links;
  }
}
