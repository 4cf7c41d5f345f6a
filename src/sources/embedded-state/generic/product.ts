import type { Candidate, DescribedProduct, DraftCandidate } from '../../../model/candidate.js';
import { flagOf, isObject, type StateObject } from '../state-value.js';
import type { ProductSubject } from '../subject.js';
import { Members } from './field-keys.js';
import { describeDetails, describeItem } from './fields.js';
import { describePrices } from './prices.js';
import { describeStock } from './stock.js';
import { describeVariants } from './variants.js';

/** Name, identifiers, brand, images and the like, which platforms call by common names. */
export function describeCommonFields(product: ProductSubject, node: StateObject): void {
  const members = new Members(node);
  describeItem(product, members);
  describeDetails(product, members);
}

/** Describes an object of no known platform by what its keys are called. */
export function describeGenericProduct(product: ProductSubject, node: StateObject, prefersCents: boolean): void {
  const members = new Members(withEventValue(node));
  const context = { prefersCents, isOnSale: flagOf(members.all('onSale')[0]?.value) };
  describePrices(product, members, context);
  describeItem(product, members);
  describeDetails(product, members);
  describeStock(product, members);
  describeVariants(product, members, context);
  if (product.target.variants.length > 0) {
    alignVariantReadings(product.target);
    return;
  }

  for (const { key, value } of [
    ...members.all('selectedVariant'),
    ...members.all('defaultVariant'),
    ...members.all('offer'),
  ]) {
    const lone = Array.isArray(value) && value.length === 1 ? value[0] : value;
    if (!isObject(lone)) continue;
    const inner = new Members(lone);
    if (!product.has('price')) describePrices(product, inner, { ...context, prefix: `${key}.` });
    if (!product.has('availability')) describeStock(product, inner, `${key}.`);
    describeItem(product, inner, `${key}.`);
  }
}

/** If the product costs 9.50 and a variant says 950, all the variants' amounts are read as cents. */
function alignVariantReadings({ candidates, variants }: DescribedProduct): void {
  const isAmount = ({ field }: Candidate): boolean => /price/i.test(field);
  const settled = new Set(
    candidates.filter((one) => isAmount(one) && !one.otherReadings?.length).map(({ value }) => value),
  );
  const open: DraftCandidate[] = variants.flatMap((variant) =>
    variant.candidates.filter((one) => isAmount(one) && one.otherReadings?.length === 1),
  );
  if (
    open.some(({ value }) => settled.has(value)) ||
    !open.some(({ otherReadings }) => settled.has(otherReadings?.[0] ?? ''))
  )
    return;
  for (const candidate of open)
    [candidate.value, candidate.otherReadings] = [candidate.otherReadings?.[0] ?? '', [String(candidate.value)]];
}

/** Meta's pixel, and those modelled on it, give the price of the viewed item as the event's `value`. */
function withEventValue(node: StateObject): StateObject {
  return (node.content_ids ?? node.content_id) === undefined ? node : { price: node.value, ...node };
}
