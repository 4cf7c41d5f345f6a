import { isDeepStrictEqual } from 'node:util';
import { inParallel } from '../../catalogue/in-parallel.js';
import type { CrawlReading } from '../../extract/read-for-crawl.js';
import type { PageOutcome } from '../../model/outcome.js';
import type { LearnedLayout, PriceElsewhere, ShopObservation } from '../../model/shop-profile.js';
import type { StopReason } from '../../output/summary.js';
import { mayFindPrice } from '../../sources/learned.js';
import type { CrawlParts } from '../visit/crawl-parts.js';
import type { Writer } from '../writer/writer.js';
import { type HeldPage, restoreIds } from './held-pages.js';
import { dependsOnOtherFiles, siteNameOf, withLayoutDigest, withProfile } from './witnesses.js';

/**
 * The stops after which held pages are judged. After any other, the run is expected to be resumed, and they stay held.
 */
const FINAL_STOPS: ReadonlySet<StopReason> = new Set(['finished', 'maxProducts', 'maxPages']);
const PAGES_PER_ROUND = 200;

/** Gives each held page its outcome, using all the evidence from its shop. It makes no request. */
export async function judgeHeldPages(parts: CrawlParts, writer: Pick<Writer, 'drain'>): Promise<void> {
  const { witnesses, state } = parts;
  const mayGoOn = (): boolean => FINAL_STOPS.has(state.stopReason);
  const layouts = new Map<string, Promise<LearnedLayout | null>>();
  const layoutOf = ({ request, url }: HeldPage): Promise<LearnedLayout | null> => {
    const name = siteNameOf(request, url);
    const layout = layouts.get(name.join(' ')) ?? witnesses.profiles.currentLayoutOf(name);
    layouts.set(name.join(' '), layout);
    return layout;
  };

  const waiting = [...witnesses.held];
  while (waiting.length > 0 && mayGoOn()) {
    const round = waiting.splice(0, PAGES_PER_ROUND);
    await inParallel(round, async (key) => {
      if (!mayGoOn()) return;
      const page = await witnesses.heldPages.read(key);
      const outcome = await judge(parts, key, page, await layoutOf(page));
      if (mayGoOn()) state.addStep({ done: `judged ${key}`, witnessed: { judged: key } }, { outcome });
    });
    // A page is deleted only once the ledger has its outcome.
    await writer.drain();
    const judged = state.stopReason === 'failed' ? [] : round.filter((key) => !witnesses.held.has(key));
    await inParallel(judged, (key) => witnesses.heldPages.delete(key));
  }
}

/** Stores what the run has learned for the next one, and says where an earlier layout was dropped. */
export async function saveProfiles({ witnesses, state, notes }: CrawlParts): Promise<void> {
  if (!FINAL_STOPS.has(state.stopReason)) return;
  for (const site of await witnesses.profiles.save()) {
    const text = `The pages of ${site} no longer match the layout that was learned from them, so it has been dropped.`;
    notes.add({ kind: 'hint', topic: `layout ${site}`, text });
  }
}

async function judge(
  parts: CrawlParts,
  key: string,
  page: HeldPage,
  layout: LearnedLayout | null,
): Promise<PageOutcome> {
  const { witnesses, monitor } = parts;
  const { request, url, body, contentType, loadedWith } = page;
  const name = siteNameOf(request, url);
  const addresses = [new URL(request.url), new URL(url)];
  const pricesElsewhere = witnesses.listed.about(addresses, witnesses.profiles.evidenceOf(name).surePrices);
  const earlier = await witnesses.profiles.knownOf(name);
  const first = pricesElsewhere.length === 0 ? witnesses.heldPages.firstReadingOf(key) : undefined;
  let reading =
    first && readAlike(earlier.layout, layout, first.observation)
      ? withLayoutDigest(layout, first)
      : await readAgain(parts, page, layout, pricesElsewhere);
  // The page may have been recognised as a product only through a layout that has since been dropped.
  if (reading.extraction.status === 'not-a-product')
    reading = await readAgain(parts, page, earlier.layout, pricesElsewhere);
  const { extraction } = reading;
  if (extraction.status === 'not-a-product')
    return { ...request, outcome: 'failed', reason: extraction.reason, loadedUrl: url, loadedWith };

  const rows = restoreIds(page, extraction.record, reading.rows);
  const validators = dependsOnOtherFiles(reading) ? null : page.validators;
  return monitor.assess({ ...request, reading: { ...reading, rows }, body, contentType, loadedWith, validators });
}

/** Whether two layouts give a page the same reading, because they are equal or because neither knows its template. */
function readAlike(one: LearnedLayout | null, other: LearnedLayout | null, { amountPlaces }: ShopObservation): boolean {
  const hasSay = (layout: LearnedLayout | null): boolean =>
    !!layout && (!amountPlaces || mayFindPrice(layout, amountPlaces));
  return isDeepStrictEqual(one, other) || !(hasSay(one) || hasSay(other));
}

async function readAgain(
  { reader }: CrawlParts,
  { url, body, contentType, styleSheets }: HeldPage,
  layout: LearnedLayout | null,
  pricesElsewhere: PriceElsewhere[],
): Promise<CrawlReading> {
  const task = withProfile({ url, body, contentType, withLinks: false, pricesElsewhere }, layout, styleSheets);
  return withLayoutDigest(layout, await reader.readEvenIfClosed(task));
}
