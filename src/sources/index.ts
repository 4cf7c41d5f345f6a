import type { SiteConfig } from '../config/site-config.js';
import type { DescribedProduct } from '../model/candidate.js';
import { PAGE_SOURCES, type PageSource } from '../model/fields.js';
import type { Page } from '../page/page.js';
import { checkDataSize } from './data-size.js';
import { readEmbeddedState } from './embedded-state/index.js';
import { proposeDetails } from './heuristic/details/index.js';
import { readVisiblePage } from './heuristic/index.js';
import { readOpenGraph } from './open-graph.js';
import { type Declarations, Proposals } from './proposals.js';
import { readJsonLd, readMicrodata, readRdfa } from './schema-org/index.js';
import { readSelectors } from './selectors.js';

const READERS: Record<PageSource, (proposals: Proposals, site: SiteConfig | undefined) => DescribedProduct[]> = {
  'json-ld': readJsonLd,
  microdata: readMicrodata,
  rdfa: readRdfa,
  'open-graph': readOpenGraph,
  'embedded-state': readEmbeddedState,
  heuristic: readVisiblePage,
  selector: readSelectors,
};

export interface Findings {
  products: DescribedProduct[];
  declared: Declarations;
  notes: string[];
}

export function readSources(page: Page, site: SiteConfig | undefined): Findings {
  checkDataSize(page);
  const notes: string[] = [];
  const declared: Declarations = { types: new Set(), listedUrls: [] };
  const products = PAGE_SOURCES.filter((source) => !site?.disabledSources?.includes(source)).flatMap((source) =>
    READERS[source](new Proposals(page, source, notes, declared), site),
  );
  return { products, declared, notes };
}

/** Adds the visible page's description, specifications and the like. They are costly, and only a product needs them. */
export function addVisibleDetails(page: Page, { products, notes }: Findings): void {
  const visible = products.find(({ source }) => source === 'heuristic');
  if (visible) proposeDetails(new Proposals(page, 'heuristic', notes), visible);
}
