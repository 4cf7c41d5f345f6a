import type { DescribedProduct, OptionPicker } from '../../model/candidate.js';
import type { Layout } from '../../page/layout/layout.js';
import { closest, contains, cssPathOf } from '../../page/tree.js';
import { isUnavailable, readStockWording } from '../../values/availability.js';
import { compareAmounts } from '../../values/money.js';
import { findAmounts } from '../../values/price-text.js';
import type { Proposals } from '../proposals.js';
import { findPickers } from './find-pickers.js';

/** Reads the selects and swatches. One picker lists the variants; several do not say which combinations exist. */
export function proposePickers(proposals: Proposals, product: DescribedProduct, layout: Layout): void {
  const pickers = findPickers(proposals.page, layout);
  product.pickers = pickers.map(
    ({ name, choices }): OptionPicker => ({
      name,
      choices: choices.map(({ text, value, selected }) => ({ label: labelOf(text), value, selected })),
    }),
  );
  // Shopify's `id` field lists whole variants, beside the pickers of single options.
  const varying = pickers.filter(({ choices }) => choices.length > 1);
  const distinct = new Set(varying.map(({ choices }) => choices.map(({ text }) => labelOf(text)).join()));
  const listing = varying.find(({ field }) => field === 'id') ?? (distinct.size === 1 ? varying[0] : undefined);
  if (!listing) return;
  const location = cssPathOf(listing.element);
  // A picker in a form of its own loads another page for each choice, with a price of its own.
  const form = closest(listing.element, ({ name }) => name === 'form', 10);
  const reloads = !!form && layout.buttons.length > 0 && !layout.buttons.some(({ element }) => contains(form, element));
  const prices = listing.choices.map(({ text }) =>
    findAmounts(text, { locale: proposals.page.locale ?? undefined }).find(({ currencyRaw }) => currencyRaw),
  );
  // Amounts that leave out the shown price are added to it, if one choice has none or all are below it.
  const shown = product.candidates.find(({ field, role, weak }) => field === 'price' && role === 'selling' && !weak);
  const areSurcharges =
    !!shown &&
    !prices.some((price) => price?.amount === shown.value) &&
    (prices.includes(undefined) ||
      prices.every((price) => compareAmounts(price?.amount ?? '0', shown.value as string) < 0));
  for (const [index, choice] of listing.choices.entries()) {
    const variant = proposals.variant(product, location);
    variant.options = { [listing.name]: labelOf(choice.text) };
    variant.state = choice.selected ? 'selected' : null;
    variant.url = choice.url ?? null;
    variant.isPricedApart = reloads && !choice.selected;
    if (listing.field === 'id') variant.id = choice.value;
    if (listing.field && choice.value && !choice.url)
      variant.urlParameters = { [listing.field === 'id' ? 'variant' : listing.field]: choice.value };
    proposals.add(variant, 'sku', choice.element.attribs['data-sku'], location);
    if (isUnavailable(readStockWording(choice.text))) proposals.add(variant, 'availability', 'OutOfStock', location);
    const price = prices[index];
    if (!price) continue;
    // "+ £5" is a surcharge, not the variant's price.
    if (areSurcharges || /[+±]\s?$|[(\s]-$/.test(choice.text.slice(0, price.start))) variant.isPricedApart = true;
    else proposals.addShownAmount(variant, 'price', { ...price, raw: choice.text }, location, { weak: true });
  }
}

/** A choice without the price and stock note that follow it. */
function labelOf(text: string): string {
  const parts = text.split(/\s[-–—|]\s|\s?[()]/).filter((part) => part.trim() !== '');
  const kept = parts.filter(
    (part, index) =>
      index === 0 || !(readStockWording(part) || findAmounts(part, {}).some(({ currencyRaw }) => currencyRaw)),
  );
  return kept.length === parts.length ? text : kept.join(' - ').trim();
}
