import type { DescribedProduct } from '../../model/candidate.js';
import { titlesOf } from '../../page/identity.js';
import { type Layout, layoutOf } from '../../page/layout/layout.js';
import { Zone } from '../../page/layout/zones.js';
import { cssPathOf } from '../../page/tree.js';
import type { Proposals } from '../proposals.js';
import { proposeStatedCurrency } from './currency.js';
import { proposeDescription } from './description.js';
import { proposeImages } from './images.js';
import { proposeLabelledFacts } from './labelled-facts.js';
import { proposePickers } from './pickers.js';
import { proposePrices } from './prices.js';
import { proposeProductId } from './product-id.js';
import { proposeStock } from './stock.js';

/** What a shopper sees, read with no help from markup. */
export function readVisiblePage(proposals: Proposals): DescribedProduct[] {
  const layout = layoutOf(proposals.page);
  const product = proposals.product('body', 'own');
  if (layout.heading) {
    proposals.add(product, 'name', layout.name, cssPathOf(layout.heading), {
      weak: layout.titleMatch < (layout.heading.name === 'h1' ? 0.3 : 0.9),
    });
  } else proposals.add(product, 'name', titlesOf(proposals.page)[0], 'title', { weak: true });

  const price = proposePrices(proposals, product, layout);
  proposeStatedCurrency(proposals, product, layout, price?.shown.currencyRaw ?? null);
  proposeStock(proposals, product, layout, price?.shown.first);
  proposeLabelledFacts(proposals, product, layout);
  proposeProductId(proposals, product, layout);
  proposeDescription(proposals, product, layout);
  proposeImages(proposals, product, layout);
  proposePickers(proposals, product, layout);
  proposeBreadcrumbs(proposals, product, layout);
  return [product];
}

function proposeBreadcrumbs(proposals: Proposals, product: DescribedProduct, layout: Layout): void {
  const start = layout.pieces.findIndex(({ zones }) => zones & Zone.breadcrumbs);
  const first = layout.pieces[start];
  if (!first) return;
  const end = layout.pieces.findIndex(({ index, zones }) => index > start && !(zones & Zone.breadcrumbs));
  const trail = layout.pieces
    .slice(start, end === -1 ? undefined : end)
    .filter(({ text, zones }) => /[\p{L}\d]/u.test(text) && !text.endsWith(':') && !(zones & Zone.hidden));
  // A longer trail has menus folded into it.
  if (trail.length <= 10)
    proposals.add(
      product,
      'breadcrumbs',
      trail.map(({ text }) => text),
      cssPathOf(first.element),
    );
}
