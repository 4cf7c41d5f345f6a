import type { Settings } from '../config/input.js';
import { siteConfigFor } from '../config/site-host.js';
import type { Field } from '../model/fields.js';
import { type Counts, shareOf } from './counts.js';

/** The fields whose conflicts matter to a price monitor, less those that a person has already ruled on. */
export function watchedFields(host: string, { criticalFields, siteConfigs }: Settings): Field[] {
  const url = URL.parse(`https://${host}`);
  const trust = (url && siteConfigFor(siteConfigs, url)?.trust) ?? {};
  const fields = new Set<Field>(['price', 'currency', 'availability', ...criticalFields]);
  return [...fields].filter((field) => !trust[field]);
}

/** The share of a host's products whose sources disagreed, on the watched field where most did. */
export function conflictRateOf(
  { products, conflicts }: { products: number; conflicts: Counts<Field> },
  watched: readonly Field[],
): number | null {
  return products === 0 ? null : shareOf(Math.max(0, ...watched.map((field) => conflicts[field] ?? 0)), products);
}
