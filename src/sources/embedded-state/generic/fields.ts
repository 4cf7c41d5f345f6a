import type { Field } from '../../../model/fields.js';
import { languageOf } from '../../../page/locale.js';
import { isObject } from '../state-value.js';
import type { Subject } from '../subject.js';
import { currencyIn } from './amounts.js';
import { describeAttributes } from './attributes.js';
import { bareId, findNameHolder, type KeyKind, Members, textIn } from './field-keys.js';
import { describeImages } from './images.js';

const UUID = /^[\da-f]{8}-?([\da-f]{4}-?){3}[\da-f]{12}$/i;

/** Proposes the first member of a kind that holds a value fit for the field. */
function addFirst(subject: Subject, members: Members, field: Field & KeyKind, prefix: string): void {
  if (subject.has(field)) return;
  const language = languageOf(subject.proposals.page.locale);
  for (const { key, value } of members.all(field)) {
    const text = textIn(value, language);
    // A bare number under a brand's or a name's key is an id, and encoded text is not for reading.
    const isUnreadable = (field === 'brand' || field === 'name') && /^\d+$|%20/.test(text ?? '');
    // `reference` and `orderNumber` also name things other than article numbers.
    const weak = field === 'sku' && /reference|order/i.test(key);
    if (!isUnreadable && subject.add(field, text, prefix + key, { weak })) return;
  }
}

/** What products and variants share: name, identifiers and images. */
export function describeItem(subject: Subject, members: Members, prefix = ''): void {
  for (const field of ['name', 'sku', 'gtin', 'mpn'] as const) addFirst(subject, members, field, prefix);
  describeImages(subject, members, prefix);
}

export function describeDetails(subject: Subject, members: Members): void {
  const holder = findNameHolder(members);
  for (const field of ['name', 'brand', 'description', 'rating', 'reviewCount'] as const) {
    addFirst(subject, members, field, '');
    if (holder?.prefix) addFirst(subject, holder.members, field, holder.prefix);
  }
  for (const { key, value } of members.all('details')) {
    if (isObject(value)) addFirst(subject, new Members(value), 'gtin', `${key}.`);
  }
  describeAttributes(subject, members.node);
  // Where both are given, `id` may be a variant's or a row's.
  const ids = members.all('id').toSorted((a, b) => Number(/product/i.test(b.key)) - Number(/product/i.test(a.key)));
  for (const { key, value } of ids) {
    const id = bareId(textIn(value) ?? '');
    if (subject.add('productId', id, key, { weak: UUID.test(id) })) break;
  }
  const key = members.all('currency')[0]?.key;
  if (key && !subject.has('currency')) subject.add('currency', currencyIn(members.node), key);
}
