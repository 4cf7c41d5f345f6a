import { isDeepStrictEqual } from 'node:util';
import { inParallel } from '../../catalogue/in-parallel.js';
import { SavedPages } from '../../catalogue/saved-pages.js';
import { openProfiles } from '../../catalogue/state/profile-store.js';
import type { SiteConfig } from '../../config/site-config.js';
import { siteConfigFor } from '../../config/site-host.js';
import type { Field } from '../../model/fields.js';
import type { ProductExtraction } from '../../model/record.js';
import type { ConflictGroup, Suggestion } from '../../output/review/review.js';
import type { Summary } from '../../output/summary.js';
import type { FinishedRun } from '../finished-run.js';

/** A run's end reads at most this many pages again. Hosts take turns, largest group first. */
const MOST_REPLAYS = 3_000;
/** A run that is being stopped has only seconds left. */
const MOST_HURRIED_REPLAYS = 20;

/** What a suggested config does on the saved page. */
interface Trial {
  works: boolean;
  /** Those that find the suggestion's price, if it trusts the visible page. */
  selectors: string[];
}

/** Keeps only those of the proposed site configs that give their side's value on the saved page. */
export async function checkSuggestions(
  { review, stopReason }: Summary,
  { settings, storages, read }: FinishedRun,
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
    await keepWorkingSuggestions(group, proposed, async ({ siteConfig, gives }) => {
      replaysLeft--;
      const { rows, selectors = [] } = await read({
        ...task,
        trialConfig: siteConfigFor(withConfig(settings.siteConfigs, siteConfig), new URL(url)),
        withSelectorsOf: trustsVisiblePrice(siteConfig) ? gives?.price : undefined,
        withLinks: false,
        isStandalone: true,
      });
      return { works: isAcceptedWith(gives, rows), selectors };
    });
  });
}

async function keepWorkingSuggestions(
  group: ConflictGroup,
  proposed: Suggestion[],
  tryOut: (suggestion: Suggestion) => Promise<Trial>,
): Promise<void> {
  const firstWorking = async (choices: Suggestion[]): Promise<Suggestion | undefined> => {
    for (const choice of choices) if ((await tryOut(choice)).works) return choice;
    return undefined;
  };
  for (const suggestion of proposed) {
    // A config that two sides share gives one of their values here, and may give the other on the next page.
    const { trust } = suggestion.siteConfig;
    const isShared =
      trust && proposed.some((other) => other !== suggestion && isDeepStrictEqual(other.siteConfig.trust, trust));
    const { works, selectors } = await tryOut(suggestion);
    const working =
      works && !isShared ? suggestion : await firstWorking(selectors.map((css) => withSelector(suggestion, css)));
    if (working) group.suggestions.push(working);
    else if (suggestion.example) group.unsettled = [...(group.unsettled ?? []), suggestion.example];
  }
}

function trustsVisiblePrice({ trust }: SiteConfig): boolean {
  return (typeof trust?.price === 'object' ? trust.price.source : trust?.price) === 'heuristic';
}

/** Trusting the visible page cannot choose between two amounts shown in similar places, but a selector can. */
function withSelector({ siteConfig, ...suggestion }: Suggestion, selector: string): Suggestion {
  return {
    ...suggestion,
    siteConfig: { ...siteConfig, selectors: { price: selector }, trust: { ...siteConfig.trust, price: 'selector' } },
  };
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
