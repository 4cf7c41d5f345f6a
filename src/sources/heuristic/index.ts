import type { DescribedProduct } from '../../model/candidate.js';
import { titlesOf } from '../../page/identity.js';
import { layoutOf } from '../../page/layout/layout.js';
import { cssPathOf } from '../../page/tree.js';
import type { Proposals } from '../proposals.js';
import { proposeStatedCurrency } from './currency.js';
import { proposeIdentity } from './details/index.js';
import { proposePickers } from './pickers.js';
import { proposePrices } from './prices.js';
import { proposeProductId } from './product-id.js';
import { proposeStock } from './stock.js';

/** A heading that matches the title less than this gives only a weak name. Other elements need more than an `h1`. */
const LEAST_H1_MATCH = 0.3;
const LEAST_OTHER_MATCH = 0.9;

/** What a shopper sees, read with no help from markup. `addVisibleDetails` completes it. */
export function readVisiblePage(proposals: Proposals): DescribedProduct[] {
  const layout = layoutOf(proposals.page);
  const product = proposals.product('body', 'own');
  if (layout.heading) {
    proposals.add(product, 'name', layout.name, cssPathOf(layout.heading), {
      weak: layout.titleMatch < (layout.heading.name === 'h1' ? LEAST_H1_MATCH : LEAST_OTHER_MATCH),
    });
  } else proposals.add(product, 'name', titlesOf(proposals.page)[0], 'title', { weak: true });

  const price = proposePrices(proposals, product, layout);
  proposeStatedCurrency(proposals, product, layout, price?.shown.currencyRaw ?? null);
  proposeStock(proposals, product, layout, price?.shown.first);
  proposeIdentity(proposals, product);
  proposeProductId(proposals, product, layout);
  proposePickers(proposals, product, layout);
  return [product];
}
