import { orderFor } from '../../config/priors.js';
import type { SiteConfig } from '../../config/site-config.js';
import { FIELDS, type Field } from '../../model/fields.js';
import type { Override } from '../../model/record.js';
import type { Decisions } from '../resolve-product.js';

/** The site config's rules that had a say in the record. */
export function listOverrides(site: SiteConfig | undefined, decisions: Decisions): Override[] {
  if (!site) return [];
  const applied: [setting: keyof SiteConfig, field: Field | null][] = [];
  for (const field of FIELDS) {
    const { winner, ruling, claims } = decisions[field];
    if (field in (site.selectors ?? {}) && claims.candidates.some(({ source }) => source === 'selector'))
      applied.push(['selectors', field]);
    if (winner && orderFor(site.precedence, field)) applied.push(['precedence', field]);
    if (ruling === 'trust') applied.push(['trust', field]);
  }
  if (decisions.custom.winner) applied.push(['customFields', 'custom']);
  if (site.currency && site.currency === decisions.currency.winner?.value) applied.push(['currency', 'currency']);
  for (const setting of ['disabledSources', 'conflictPolicy', 'locale'] as const)
    if (site[setting]?.length) applied.push([setting, null]);
  return applied.map(([setting, field]) => ({ host: site.host, setting, field, reason: site.reason }));
}
