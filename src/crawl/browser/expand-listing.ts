import type { Page } from 'playwright';
import { EARLIER_LINKS_ATTRIBUTE } from '../../extract/outline/link-layout.js';
import { startingPageNumberOf } from '../../extract/outline/scripted-pager.js';
import { NEXT_SIGN } from '../../listing/pager.js';
import { PAGE_LIMITS } from '../../model/limits.js';
import { hasWording } from '../../values/wording.js';
import { CRAWL_LIMITS } from '../run/limits.js';
import { type Controls, NEW_LINKS, pressControl, restoreLinks, SCROLL_AND_LIST_CONTROLS } from './in-page.js';
import type { PageWatch } from './page-watch.js';

/** How long a page must rest before a scroll or a press is taken to have brought nothing. */
const REST_MILLIS = { idle: 300, withTimers: 1_000 };
/** A page may ignore a scroll or a press that comes while it is still drawing the last batch. */
const EMPTY_ROUNDS_TO_END = 2;
const LONGEST_ROUND_MILLIS = 10_000;

export interface Expansion {
  /** Whether the listing came to its end before any limit was reached. */
  isComplete: boolean;
  hasGrown: boolean;
  /** Where the pager's script tried to go. That page is asked for as any other is. */
  nextUrl: URL | null;
}

/**
 * Scrolls a listing, and presses its "load more" or its pager until no new link comes. Each round asks the shop for a
 * page's worth of products, so it waits for its turn under the host's rate.
 */
export async function expandListing(
  page: Page,
  watch: PageWatch,
  takeTurn: () => boolean,
  url: URL,
): Promise<Expansion> {
  const { network } = watch;
  const deadline = performance.now() + CRAWL_LIMITS.listingSecs * 1000;
  const links = new Set(await page.evaluate<string[]>(NEW_LINKS));
  const linksAtFirst = links.size;
  let pageNumber = startingPageNumberOf(url);
  let emptyRounds = 0;
  network.navigation = null;
  for (let round = 0; round < CRAWL_LIMITS.listingRounds && emptyRounds < EMPTY_ROUNDS_TO_END; round++) {
    while (!takeTurn() && performance.now() < deadline) await watch.next();
    const shown = await page.evaluate<Controls>(SCROLL_AND_LIST_CONTROLS);
    const control = chooseControl(shown, pageNumber);
    network.allowsPostBack = shown.controls[control]?.isPagerControl ?? false;
    if (control >= 0) await page.evaluate(pressControl(control)).catch(ignoreNavigation);
    const hasGrown = await awaitMoreLinks(page, watch, links);
    if (hasGrown) pageNumber++;
    emptyRounds = hasGrown ? 0 : emptyRounds + 1;
    if (network.navigation || links.size >= PAGE_LIMITS.links || performance.now() > deadline) break;
  }
  await page.evaluate(restoreLinks([...links], EARLIER_LINKS_ATTRIBUTE));
  const nextUrl = network.navigation;
  return {
    isComplete: emptyRounds >= EMPTY_ROUNDS_TO_END || nextUrl !== null,
    hasGrown: links.size > linksAtFirst,
    nextUrl,
  };
}

/**
 * The index of the control to press, or -1. The last of a kind is taken, since the filters above a grid have their own
 * "show more".
 */
function chooseControl({ controls, markedPage }: Controls, countedPage: number): number {
  const nextNumber = String((markedPage ?? countedPage) + 1);
  const choices = [
    controls.findLastIndex(({ label }) => hasWording(label, 'loadMore')),
    controls.findLastIndex(({ label }) => hasWording(label, 'nextPage')),
    controls.findLastIndex(({ label, isPagerControl }) => isPagerControl && label === nextNumber),
    controls.findLastIndex(({ label, isPagerControl }) => isPagerControl && NEXT_SIGN.test(label)),
    controls.findLastIndex(({ label, isPagerControl }) => isPagerControl && /^(»|>>|…|\.\.\.)$/.test(label)),
  ];
  return choices.find((choice) => choice >= 0) ?? -1;
}

/** Adds the links that come to `links`, and says whether there were any. */
async function awaitMoreLinks(page: Page, watch: PageWatch, links: Set<string>): Promise<boolean> {
  const deadline = performance.now() + LONGEST_ROUND_MILLIS;
  const before = links.size;
  watch.restartClocks();
  while (performance.now() < deadline && !watch.network.navigation) {
    const activity = await watch.next().catch(ignoreNavigation);
    const fresh = activity?.isParsed ? await page.evaluate<string[]>(NEW_LINKS).catch(ignoreNavigation) : null;
    if (!activity || !fresh) continue;
    for (const href of fresh) links.add(href);
    if (links.size > before || activity.restMillis >= REST_MILLIS[activity.hasTimers ? 'withTimers' : 'idle']) break;
  }
  return links.size > before;
}

/** A pager that posts a form replaces the document, perhaps in the middle of a call into it. */
function ignoreNavigation(error: Error): null {
  if (/context was destroyed|navigat/i.test(error.message)) return null;
  throw error;
}
