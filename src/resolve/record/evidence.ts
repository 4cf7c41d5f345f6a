import type { DescribedProduct } from '../../model/candidate.js';
import type { Evidence } from '../../model/evidence.js';
import { FIELDS, type Field } from '../../model/fields.js';
import { candidatesFor } from '../decide.js';
import type { Resolution } from '../resolve-product.js';
import { competingCandidates, type Presentation } from './conflicts.js';

export function gatherEvidence(
  { decisions, variants, ids }: Resolution,
  products: DescribedProduct[],
  presentation: Presentation,
): Evidence {
  const evidence: Evidence = {
    supporters: {},
    selectors: {},
    priceCandidates: competingCandidates(decisions.price, presentation),
    variantPriceSupporters: Object.fromEntries(
      variants.map((variant) => [ids.ofVariant(variant.joined), variant.decisions.price.winner?.sources ?? []]),
    ),
  };
  for (const field of FIELDS) {
    const { winner } = decisions[field];
    if (winner) evidence.supporters[field] = winner.sources;
  }
  const selected = products.filter(({ source }) => source === 'selector');
  for (const field of Object.keys(presentation.rules.site?.selectors ?? {}) as Field[]) {
    const match = candidatesFor(field, selected).at(-1);
    evidence.selectors[field] = !match ? 'unmatched' : match.weak ? 'fallback' : 'primary';
  }
  return evidence;
}
