import type { Element } from 'domhandler';
import type { DescribedProduct } from '../../../model/candidate.js';
import { joinCells } from '../../../model/field-values.js';
import type { Field } from '../../../model/fields.js';
import { galleryOf } from '../../../page/layout/gallery.js';
import { layoutOf } from '../../../page/layout/layout.js';
import { oncePerPage } from '../../../page/once-per-page.js';
import { cssPathOf } from '../../../page/tree.js';
import { Vocabulary } from '../../../values/detail-wording.js';
import { categoryIn, lastOfCategoryPath } from '../../category.js';
import type { Proposals, RawValue } from '../../proposals.js';
import { findBreadcrumbs, findUnnamedTrail } from './breadcrumbs.js';
import { findBylines } from './byline.js';
import { findDescriptions } from './description.js';
import { findFeatures } from './features.js';
import { findLabelledFacts } from './labelled-facts.js';
import { readLines } from './lines.js';
import { findPairs } from './pairs.js';
import { ProductArea } from './product-area.js';
import { findRating } from './rating.js';
import { findShippingPrice } from './shipping.js';
import { findSpecifications } from './specifications.js';
import { findStockQuantity } from './stock-quantity.js';
import { findUnitPrice } from './unit-price.js';

const CATEGORY_LABELS = new Vocabulary(['category']);

type AddDetail = (field: Field, raw: RawValue, element: Element | undefined, isWeak?: boolean) => void;

const productAreaOf = oncePerPage((page) => new ProductArea(layoutOf(page)));

function adderFor(proposals: Proposals, product: DescribedProduct): AddDetail {
  return (field, raw, element, isWeak = false) => {
    if (element) proposals.add(product, field, raw, cssPathOf(element), isWeak ? { weak: true } : {});
  };
}

/** The product's numbers, brand, seller and photos, which also help to tell whether the page is a product's. */
export function proposeIdentity(proposals: Proposals, product: DescribedProduct): void {
  const { page } = proposals;
  const has = (field: Field): boolean => product.candidates.some((candidate) => candidate.field === field);
  const add = adderFor(proposals, product);
  const area = productAreaOf(page);

  const bylines = findBylines(page, area);
  for (const { field, value, element, isWeak } of findLabelledFacts(page, area)) {
    // Far below a byline that names the brand, a row gives its maker's legal name: "Acme Foods Private Ltd".
    const isLongForm =
      field === 'brand' && bylines.brand && value.toLowerCase().startsWith(`${bylines.brand.name.toLowerCase()} `);
    if (!has(field) && !isLongForm) add(field, value, element, isWeak);
  }
  for (const field of ['brand', 'seller'] as const)
    if (!has(field)) add(field, bylines[field]?.name, bylines[field]?.element, true);

  const gallery = galleryOf(page);
  const addresses = gallery?.photos.map(({ address }) => address);
  add('image', addresses?.[0], gallery?.main, !gallery?.isMarked);
  add('images', addresses, gallery?.main, !gallery?.isMarked);
}

/** The description, specifications, category, rating and terms of sale. */
export function proposeDetails(proposals: Proposals, product: DescribedProduct): void {
  const { page } = proposals;
  const add = adderFor(proposals, product);
  const area = productAreaOf(page);
  const { layout } = area;
  const lines = readLines(page, area);
  const pairs = findPairs(lines, layout);

  for (const { text, element, isUnnamed } of findDescriptions(page, lines, area))
    add('description', text, element, isUnnamed);
  const specifications = findSpecifications(pairs, area);
  const rows = specifications.map(({ name, value }) => joinCells(name, value));
  add('specifications', rows, specifications[0]?.group);
  const features = findFeatures(lines, specifications, area);
  add('features', features?.points, features?.holder);

  const trail = findBreadcrumbs(layout);
  add(
    'breadcrumbs',
    trail?.crumbs.map(({ name }) => name),
    trail?.element,
  );
  const path = trail ?? findUnnamedTrail(area);
  add('category', path && categoryIn(path.crumbs, page), path?.element);
  const categoryRow = pairs.find(
    ({ name, label, form }) => form !== 'layout' && CATEGORY_LABELS.topicOf(name) && area.holds(label.element),
  );
  add('category', lastOfCategoryPath(categoryRow?.value.split(/ ?, /)[0]), categoryRow?.label.element, true);

  const stars = findRating(page, area);
  add('rating', stars?.rating, stars?.element, true);
  add('reviewCount', stars?.reviewCount, stars?.element, true);

  const unitPrice = findUnitPrice(area);
  add('unitPrice', Number(unitPrice?.shown.amount), unitPrice?.shown.element);
  add('unitPricePer', unitPrice?.per, unitPrice?.shown.element);
  const shipping = findShippingPrice(lines, pairs, area, { locale: page.locale ?? undefined });
  add('shippingPrice', Number(shipping?.amount), shipping?.element);
  const stock = findStockQuantity(lines, pairs, area);
  add('stockQuantity', stock?.count, stock?.element);
}
