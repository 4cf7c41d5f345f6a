import { isDeepStrictEqual } from 'node:util';
import { inParallel } from '../../catalogue/in-parallel.js';
import { type SavedPage, SavedPages } from '../../catalogue/saved-pages.js';
import { openProfiles } from '../../catalogue/state/profile-store.js';
import type { SiteConfig } from '../../config/site-config.js';
import { siteConfigFor } from '../../config/site-host.js';
import { readForCrawl } from '../../extract/read-for-crawl.js';
import type { Field } from '../../model/fields.js';
import type { ProductExtraction } from '../../model/record.js';
import type { ConflictGroup, Suggestion } from '../../output/review/review.js';
import type { Summary } from '../../output/summary.js';
import type { FinishedRun } from '../finished-run.js';
import { selectorsShowing } from './price-selectors.js';

/** A run's end reads at most this many pages again. Hosts take turns, largest group first. */
const MOST_REPLAYS = 3_000;
/** A run that is being stopped has only seconds left. */
const MOST_HURRIED_REPLAYS = 20;

/** Keeps only those of the proposed site configs that give their side's value on the saved page. */
export async function checkSuggestions(
  { review, stopReason }: Summary,
  { settings, storages, read = async (task) => readForCrawl(task, settings) }: FinishedRun,
): Promise<void> {
  const groups = Object.values(review)
    .flatMap((host) => host.groups.map((group, turn) => ({ group, turn })))
    // Price jumps are not replayed, since the extractor does not detect them and their config chooses no side.
    .filter(({ group }) => group.suggestions.length > 0 && group.pattern !== 'price-jump')
    .sort((a, b) => a.turn - b.turn || b.group.count - a.group.count);
  if (groups.length === 0) return;
  const saved = await SavedPages.open(settings.quarantineDatasetName, storages);
  const profileFor = await openProfiles(settings, storages);
  let replaysLeft = stopReason === 'aborted' ? MOST_HURRIED_REPLAYS : MOST_REPLAYS;
  await inParallel(groups, async ({ group }) => {
    const proposed = group.suggestions.splice(0);
    // A page that cannot be read loses its suggestions, and does not fail the run.
    const page = group.snapshot && replaysLeft > 0 && (await saved.read(group.snapshot).catch(() => null));
    if (!page) return;
    const { url, inputUrl } = page.record;
    const { body, contentType } = page;
    const task = { url, body, contentType, profile: await profileFor(url, inputUrl ?? url) };
    await keepWorkingSuggestions(group, proposed, page, async ({ siteConfig, gives }) => {
      replaysLeft--;
      const trialConfig = siteConfigFor(withConfig(settings.siteConfigs, siteConfig), new URL(url));
      const { rows } = await read({ ...task, trialConfig, withLinks: false, isStandalone: true });
      return isAcceptedWith(gives, rows);
    });
  });
}

async function keepWorkingSuggestions(
  group: ConflictGroup,
  proposed: Suggestion[],
  page: SavedPage,
  works: (suggestion: Suggestion) => Promise<boolean>,
): Promise<void> {
  const firstWorking = async (choices: Suggestion[]): Promise<Suggestion | undefined> => {
    for (const choice of choices) if (await works(choice)) return choice;
    return undefined;
  };
  for (const suggestion of proposed) {
    // A config that two sides share gives one of their values here, and may give the other on the next page.
    const { trust } = suggestion.siteConfig;
    const isShared =
      trust && proposed.some((other) => other !== suggestion && isDeepStrictEqual(other.siteConfig.trust, trust));
    const working =
      !isShared && (await works(suggestion)) ? suggestion : await firstWorking(bySelectors(suggestion, page));
    if (working) group.suggestions.push(working);
    else if (suggestion.example) group.unsettled = [...(group.unsettled ?? []), suggestion.example];
  }
}

/**
 * Suggestions that use a selector, since trusting the visible page cannot choose between two amounts shown in similar
 * places.
 */
function bySelectors(suggestion: Suggestion, page: SavedPage): Suggestion[] {
  const { siteConfig, gives } = suggestion;
  const trusted = siteConfig.trust?.price;
  const source = typeof trusted === 'object' ? trusted.source : trusted;
  if (source !== 'heuristic' || !gives?.price) return [];
  return selectorsShowing(gives.price, page).map((selector) => ({
    ...suggestion,
    siteConfig: { ...siteConfig, selectors: { price: selector }, trust: { ...siteConfig.trust, price: 'selector' } },
  }));
}

function isAcceptedWith(values: Suggestion['gives'], rows: readonly ProductExtraction[]): boolean {
  const hasValues = ({ record }: ProductExtraction): boolean =>
    Object.entries(values ?? {}).every(([field, value]) => String(record[field as Field]) === value);
  return rows.every(({ status }) => status === 'accepted') && rows.some(hasValues);
}

/** The configs as they are once the user has added this one, and removed what contradicts it. */
function withConfig(configs: readonly SiteConfig[], added: SiteConfig): SiteConfig[] {
  const present = configs.find(({ host }) => host === added.host);
  const [trust, selectors] = [
    { ...present?.trust, ...added.trust },
    { ...present?.selectors, ...added.selectors },
  ];
  return [...configs.filter((config) => config !== present), { ...present, ...added, trust, selectors }];
}
