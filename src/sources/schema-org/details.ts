import { type Field, fieldRow } from '../../model/fields.js';
import { categoryIn, withoutSeparators } from '../category.js';
import type { Proposals } from '../proposals.js';
import { type Item, isItem, itemsOf, literalOf, propertyTextOf, valuesOf } from './item.js';
import type { Subject } from './offers.js';

const GTIN_PROPERTIES = ['gtin13', 'gtin', 'gtin12', 'gtin14', 'gtin8', 'ean', 'upc', 'isbn'];
/** As in `sku:1234` or `isbn:978…`, which the specification suggests for `productID`. */
const TYPED_IDENTIFIER = /^(sku|mpn|isbn|ean|upc|gtin\d*):\s*(.+)$/i;
/** What schema.org assumes when `bestRating` is absent. */
const DEFAULT_BEST_RATING = 5;
const RECORD_RATING_SCALE = 5;

export function proposeProperty(
  proposals: Proposals,
  subject: Subject,
  field: Field,
  item: Item,
  ...names: string[]
): void {
  const literal = literalOf(item, ...names);
  if (literal) proposals.add(subject, field, literal.text, literal.location);
}

export function proposeIdentifiers(proposals: Proposals, subject: Subject, item: Item): void {
  const lacks = (field: Field): boolean => !subject.candidates.some((candidate) => candidate.field === field);
  if (lacks('sku')) proposeProperty(proposals, subject, 'sku', item, 'sku');
  if (lacks('mpn')) proposeProperty(proposals, subject, 'mpn', item, 'mpn');
  for (const name of GTIN_PROPERTIES) if (lacks('gtin')) proposeProperty(proposals, subject, 'gtin', item, name);

  const id = literalOf(item, 'productid', 'productgroupid', 'identifier');
  if (!id) return;
  const [, kind, value] = TYPED_IDENTIFIER.exec(String(id.text)) ?? [];
  const field = !kind ? 'productId' : /^sku$/i.test(kind) ? 'sku' : /^mpn$/i.test(kind) ? 'mpn' : 'gtin';
  if (lacks(field)) proposals.add(subject, field, value ?? id.text, id.location);
}

export function proposeImages(proposals: Proposals, subject: Subject, item: Item): void {
  const values = valuesOf(item, 'image');
  const urls = values.map((value) =>
    isItem(value) ? (propertyTextOf(value, 'contenturl', 'url', 'image') ?? '') : String(value.text),
  );
  const location = values[0]?.location;
  if (location === undefined) return;
  const images = proposals.add(subject, 'images', urls, location)?.value as string[] | undefined;
  proposals.add(subject, 'image', images?.[0], location);
}

export function proposeRating(proposals: Proposals, subject: Subject, item: Item): void {
  const [rating] = itemsOf(item, 'aggregaterating');
  if (rating) proposeAggregateRating(proposals, subject, rating);
}

export function proposeAggregateRating(proposals: Proposals, subject: Subject, rating: Item): void {
  const value = literalOf(rating, 'ratingvalue');
  const best = numberIn(propertyTextOf(rating, 'bestrating')) || DEFAULT_BEST_RATING;
  if (value)
    proposals.add(subject, 'rating', (numberIn(String(value.text)) * RECORD_RATING_SCALE) / best, value.location);
  proposeProperty(proposals, subject, 'reviewCount', rating, 'reviewcount', 'ratingcount');
}

function numberIn(text: string | undefined): number {
  return Number.parseFloat((text ?? '').replace(',', '.'));
}

export function proposeBreadcrumbs(proposals: Proposals, subject: Subject, list: Item): void {
  const crumbs = itemsOf(list, 'itemlistelement')
    .slice(0, fieldRow('breadcrumbs').most)
    .map((entry, index) => {
      const [target] = itemsOf(entry, 'item');
      return {
        position: Number(propertyTextOf(entry, 'position') ?? index),
        name: withoutSeparators(propertyTextOf(entry, 'name') ?? (target && propertyTextOf(target, 'name')) ?? ''),
        link: target ? (propertyTextOf(target, 'url') ?? target.id ?? undefined) : propertyTextOf(entry, 'item', 'url'),
      };
    })
    .sort((a, b) => a.position - b.position);
  const location = `${list.location}.itemListElement`;
  proposals.add(
    subject,
    'breadcrumbs',
    crumbs.map(({ name }) => name),
    location,
  );
  proposals.add(subject, 'category', categoryIn(crumbs, proposals.page), location);
}
