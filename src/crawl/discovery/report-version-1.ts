import type { LinkKind, PageReport, PageYield } from './report.js';
import type { StoredScope } from './scope.js';

type KindVersion1 = 'sitemap' | 'guess' | 'variant' | 'listed' | 'next' | 'card' | 'menu' | 'link';

/** A page's report as version 1 of the ledger stores it. */
export interface ReportVersion1 {
  url: string;
  inputUrl: string;
  lead?: KindVersion1;
  scope?: StoredScope;
  verdict: keyof typeof YIELDS;
  productId?: string;
  sameAs?: string[];
  found?: [url: string, kind: KindVersion1][];
}

const YIELDS = {
  product: 'product',
  repeat: 'duplicate',
  fruitful: 'new-products',
  barren: 'nothing-new',
  unknown: 'unread',
} as const satisfies Record<string, PageYield>;

export function upgradeReport({ lead, verdict, productId, found = [], ...same }: ReportVersion1): PageReport {
  const upgradeKind = (kind: KindVersion1): LinkKind => (kind === 'menu' ? 'section' : kind);
  return {
    ...same,
    kind: lead && upgradeKind(lead),
    yield: YIELDS[verdict],
    product: productId ? { id: productId, names: [] } : undefined,
    found: found.map(([url, kind]) => [url, upgradeKind(kind)]),
  };
}
