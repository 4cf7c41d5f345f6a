import { isDeepStrictEqual } from 'node:util';
import { digestOf } from '../../catalogue/digest.js';
import { inParallel } from '../../catalogue/in-parallel.js';
import type { ProfileStore, StoredSite, StoredSites } from '../../catalogue/state/profile-store.js';
import { LayoutTally } from '../../extract/profile/layout-tally.js';
import type { LearnedLayout } from '../../model/shop-profile.js';
import { STYLE_LIMITS } from '../../page/styles/page-sheets.js';
import { SurePrices } from './listed-prices.js';
import { SiteStyleSheets } from './style-sheets.js';

/** Where a page belongs: the shop of its start URL, under which state is kept, and its own host. */
export type SiteName = [shop: string, site: string];

/** What earlier runs knew of a site. It does not change during a run, so neither does the first reading of a page. */
export interface KnownSite extends StoredSite {
  layout: LearnedLayout | null;
}

/** What this run finds out about a site. */
export class SiteEvidence {
  readonly tally = new LayoutTally();
  readonly surePrices = new SurePrices();
  readonly styleSheets = new SiteStyleSheets();
}

const UNKNOWN_SITE: KnownSite = { facts: {}, styleSheets: {}, layout: null };

/** Each site's profile as earlier runs left it, and the evidence that this run adds. */
export class ShopProfiles {
  private readonly known = new Map<string, Promise<Map<string, KnownSite>>>();
  private readonly evidence = new Map<string, Map<string, SiteEvidence>>();
  private store: Promise<ProfileStore> | undefined;

  /** Without a catalogue there is no store, and a profile lasts for the run. */
  constructor(private readonly openStore: (() => Promise<ProfileStore>) | null) {}

  async knownOf([shop, site]: SiteName): Promise<KnownSite> {
    return (await this.knownSitesOf(shop))?.get(site) ?? UNKNOWN_SITE;
  }

  evidenceOf([shop, site]: SiteName): SiteEvidence {
    const sites = this.evidence.get(shop) ?? new Map<string, SiteEvidence>();
    const evidence = sites.get(site) ?? new SiteEvidence();
    this.evidence.set(shop, sites.set(site, evidence));
    return evidence;
  }

  /** The layout by all the evidence so far. */
  async currentLayoutOf(name: SiteName): Promise<LearnedLayout | null> {
    return this.evidenceOf(name)
      .tally.after((await this.knownOf(name)).facts)
      .layout();
  }

  /** Stores the profiles that have changed. Gives the sites whose earlier layout no longer held. */
  async save(): Promise<string[]> {
    const outdated: string[] = [];
    await inParallel(this.openStore ? [...this.evidence] : [], async ([shop, sites]) => {
      const known = [...((await this.knownSitesOf(shop)) ?? [])];
      const before: StoredSites = new Map(
        known.map(([site, { facts, styleSheets }]) => [site, { facts, styleSheets }]),
      );
      const after = new Map(before);
      for (const [
        site,
        {
          tally,
          styleSheets: { loaded },
        },
      ] of sites) {
        const earlier = await this.knownOf([shop, site]);
        if (earlier.layout && tally.outdates()) outdated.push(site);
        const merged = tally.after(earlier.facts);
        // A new build of the theme renames its sheets, so the oldest are dropped at the limit.
        const sheets = [
          ...Object.entries(earlier.styleSheets).filter(([key]) => !loaded[key]),
          ...Object.entries(loaded),
        ];
        const styleSheets = Object.fromEntries(sheets.slice(-STYLE_LIMITS.sheetsPerSite));
        const isLearned = merged.layout() !== null;
        if (isLearned || sheets.length > 0) after.set(site, { facts: isLearned ? merged.toJSON() : {}, styleSheets });
        else after.delete(site);
      }
      if (!isDeepStrictEqual(before, after)) await (await this.store)?.write(shop, after);
    });
    return outdated.sort();
  }

  private knownSitesOf(shop: string): Promise<Map<string, KnownSite>> | undefined {
    if (!this.openStore) return undefined;
    this.store ??= this.openStore();
    const withLayouts = (sites: StoredSites): Map<string, KnownSite> =>
      new Map([...sites].map(([name, site]) => [name, { ...site, layout: new LayoutTally(site.facts).layout() }]));
    if (!this.known.has(shop)) this.known.set(shop, this.store.then((store) => store.read(shop)).then(withLayouts));
    return this.known.get(shop);
  }
}

/** Tells whether a record that was read with one layout would be read the same with another. */
export function digestOfLayout(layout: LearnedLayout | null): string {
  return layout ? digestOf(JSON.stringify(layout)) : '';
}
