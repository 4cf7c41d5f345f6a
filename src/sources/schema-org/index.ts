import type { DescribedProduct } from '../../model/candidate.js';
import { identityOf } from '../../page/identity.js';
import { layoutOf } from '../../page/layout/layout.js';
import { contains } from '../../page/tree.js';
import type { Proposals } from '../proposals.js';
import { proposeAttributes } from './attributes.js';
import {
  proposeAggregateRating,
  proposeBreadcrumbs,
  proposeIdentifiers,
  proposeImages,
  proposeProperty,
  proposeRating,
} from './details.js';
import { type FoundProduct, findProductItems } from './find-products.js';
import { type Item, itemsOf, propertyTextOf } from './item.js';
import { readJsonLdItems } from './json-ld.js';
import { readMicrodataItems } from './microdata.js';
import { readRdfaItems } from './rdfa.js';
import { proposeMembers, proposeOffers } from './variants.js';

const SAME_NAME = 0.8;

export function readJsonLd(proposals: Proposals): DescribedProduct[] {
  return describeProducts(proposals, readJsonLdItems(proposals.page, proposals.notes));
}

export function readMicrodata(proposals: Proposals): DescribedProduct[] {
  return describeProducts(proposals, readMicrodataItems(proposals.page));
}

export function readRdfa(proposals: Proposals): DescribedProduct[] {
  return describeProducts(proposals, readRdfaItems(proposals.page));
}

/** The one mapping from schema.org's vocabulary to candidates, whatever the syntax. */
function describeProducts(proposals: Proposals, roots: Item[]): DescribedProduct[] {
  const products = findProductItems(roots).map((found) => describeProduct(proposals, found));
  const nearTop = [...roots, ...roots.flatMap((root) => itemsOf(root, 'breadcrumb', 'mainentity'))];
  const breadcrumbs = nearTop.find(({ types }) => types.includes('breadcrumblist'));
  if (breadcrumbs) {
    const page = proposals.product(breadcrumbs.location, 'own');
    proposeBreadcrumbs(proposals, page, breadcrumbs);
    products.push(page);
  }
  for (const rating of roots.filter(({ types }) => types.includes('aggregaterating'))) {
    // Review apps print the rating as an item of its own, which names the product that it is for.
    const name = propertyTextOf(rating, 'itemreviewed');
    if (!name || identityOf(proposals.page).matchName(name) < SAME_NAME) continue;
    const reviewed = proposals.product(rating.location, 'own');
    proposeAggregateRating(proposals, reviewed, rating);
    products.push(reviewed);
  }
  for (const item of nearTop) {
    for (const type of item.types) proposals.declared.types.add(type);
    if (!item.types.includes('itemlist')) continue;
    for (const entry of itemsOf(item, 'itemlistelement')) {
      const url = propertyTextOf(itemsOf(entry, 'item')[0] ?? entry, 'url', 'item');
      if (url) proposals.declared.listedUrls.push(url);
    }
  }
  return products;
}

function describeProduct(proposals: Proposals, { item, standing, members }: FoundProduct): DescribedProduct {
  const product = proposals.product(item.location, standingOnPage(proposals, item) ?? standing);
  const offerUrls = itemsOf(item, 'offers').map((offer) => propertyTextOf(offer, 'url'));
  const idUrl = item.id && /^(https?:)?\//.test(item.id) ? item.id : undefined;
  product.urls = [propertyTextOf(item, 'url'), idUrl, offerUrls[0]].filter((url) => url !== undefined);
  proposeProperty(proposals, product, 'name', item, 'name');
  proposeIdentifiers(proposals, product, item);
  proposeOffers(proposals, product, item, members.length === 0);
  if (product.standing === 'other') return product;

  proposeMembers(proposals, product, members);
  const [parent] = itemsOf(item, 'isvariantof');
  product.groupKey =
    propertyTextOf(item, 'productgroupid', 'inproductgroupwithid') ??
    (parent && propertyTextOf(parent, 'productgroupid'));
  const [first = item] = members;
  const holderOf = (name: string): Item => [item, parent, first].find((holder) => holder?.properties.has(name)) ?? item;
  proposeProperty(proposals, product, 'description', holderOf('description'), 'description');
  proposeProperty(proposals, product, 'brand', holderOf('brand'), 'brand', 'manufacturer');
  proposeProperty(proposals, product, 'condition', item, 'itemcondition');
  proposeAttributes(proposals, product, item);
  proposeImages(proposals, product, holderOf('image'));
  proposeRating(proposals, product, holderOf('aggregaterating'));
  return product;
}

/** For microdata and RDFa, the element's position shows whether it describes the page's product or another one. */
function standingOnPage({ page }: Proposals, { element }: Item): DescribedProduct['standing'] | undefined {
  if (!element) return undefined;
  const layout = layoutOf(page);
  if (layout.heading && contains(element, layout.heading)) return 'own';
  return layout.isAboutOthers(element) ? 'other' : undefined;
}
