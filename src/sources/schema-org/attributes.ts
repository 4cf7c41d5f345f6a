import { joinCells } from '../../model/field-values.js';
import { isAttribute } from '../../values/attribute-names.js';
import { ATTRIBUTE_FIELDS } from '../../values/detail-wording.js';
import { unitOfCode } from '../../values/measures.js';
import { lastOfCategoryPath } from '../category.js';
import type { Proposals } from '../proposals.js';
import { proposeProperty } from './details.js';
import { type Item, isItem, itemsOf, literalOf, propertyTextOf, type Value, valuesOf } from './item.js';
import type { Subject } from './offers.js';
import { termsOfSpecification } from './price-terms.js';

const MOST_PROPERTIES = 200;

/** A product's colour, size, material, category, further properties and selling points. */
export function proposeAttributes(proposals: Proposals, subject: Subject, item: Item): void {
  for (const field of ATTRIBUTE_FIELDS) {
    // Several colours list the options on offer, and do not describe this product.
    if (valuesOf(item, field).length === 1) proposeProperty(proposals, subject, field, item, field);
  }
  const category = literalOf(item, 'category');
  if (category)
    proposals.add(subject, 'category', lastOfCategoryPath(String(category.text)), category.location, { weak: true });

  const rows = itemsOf(item, 'additionalproperty')
    .slice(0, MOST_PROPERTIES)
    .flatMap((property) => {
      const [name, value] = [propertyTextOf(property, 'name', 'propertyid'), valueWithUnit(property)];
      return name && value && isAttribute(name, value) ? joinCells(name, value) : [];
    });
  proposals.add(subject, 'specifications', rows, `${item.location}.additionalProperty`);

  const notes = itemsOf(item, 'positivenotes').flatMap((list) => valuesOf(list, 'itemlistelement'));
  proposals.add(subject, 'features', notes.map(textOfValue), `${item.location}.positiveNotes`);
}

function textOfValue(value: Value): string {
  return isItem(value) ? (valueWithUnit(value) ?? propertyTextOf(value, 'name') ?? '') : String(value.text);
}

function valueWithUnit(property: Item): string | undefined {
  const values = valuesOf(property, 'value').map((value) =>
    isItem(value) ? propertyTextOf(value, 'value', 'name') : value.text,
  );
  const code = propertyTextOf(property, 'unitcode');
  const unit = propertyTextOf(property, 'unittext') ?? (code && unitOfCode(code));
  return values.length > 0 ? [values.join(', '), unit].filter(Boolean).join(' ') : undefined;
}

/** An offer's shipping rate, stock level and price for a unit of measure. */
export function proposeOfferDetails(proposals: Proposals, subject: Subject, offer: Item): void {
  const rates = itemsOf(offer, 'shippingdetails').flatMap((details) => itemsOf(details, 'shippingrate'));
  const amounts = rates.map((rate) => (hasThreshold(rate) ? undefined : literalOf(rate, 'value', 'price')));
  const currency = propertyTextOf(offer, 'pricecurrency');
  const isOneRate =
    new Set(amounts.map((amount) => Number(amount?.text))).size === 1 &&
    rates.every((rate) => !currency || (propertyTextOf(rate, 'currency') ?? currency) === currency);
  if (isOneRate && amounts[0]) proposals.add(subject, 'shippingPrice', amounts[0].text, amounts[0].location);

  const level = literalOf(offer, 'inventorylevel');
  if (level && /^\d+$/.test(String(level.text))) proposals.add(subject, 'stockQuantity', level.text, level.location);

  for (const specification of itemsOf(offer, 'pricespecification')) {
    const [quantity] = itemsOf(specification, 'referencequantity');
    const price = literalOf(specification, 'price');
    if (!quantity || !price || termsOfSpecification(specification) !== 'unit') continue;
    const unit = unitOfCode(propertyTextOf(quantity, 'unitcode', 'unittext') ?? '');
    proposals.add(subject, 'unitPrice', price.text, price.location, { weak: true });
    proposals.add(subject, 'unitPricePer', `${propertyTextOf(quantity, 'value') ?? 1} ${unit}`, price.location, {
      weak: true,
    });
  }
}

function hasThreshold(rate: Item): boolean {
  return ['freeshippingthreshold', 'minvalue', 'eligibletransactionvolume'].some((name) => rate.properties.has(name));
}
