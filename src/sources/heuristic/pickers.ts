import type { DescribedProduct, DescribedVariant, OptionPicker } from '../../model/candidate.js';
import type { Layout } from '../../page/layout/layout.js';
import { type Choice, type Picker, pickersOf } from '../../page/layout/pickers.js';
import { elementsNamed } from '../../page/page.js';
import { closest, contains, cssPathOf } from '../../page/tree.js';
import { isUnavailable, readStockWording } from '../../values/availability.js';
import { addAmounts, compareAmounts } from '../../values/money.js';
import { readCondition } from '../../values/price-conditions.js';
import { type FoundAmount, findAmounts } from '../../values/price-text.js';
import { labelOfChoice, proposeCombinations } from '../option-variants.js';
import type { Proposals } from '../proposals.js';

/** PrestaShop's pickers, whose choices are priced by the server after a click. */
const PRICED_ON_CLICK = /^group\[\d+\]$/;
/** How many ancestors of a picker are searched for its form. */
const FORM_LEVELS = 10;

/**
 * Reads the selects and swatches. The choices of a single picker are the variants. Several pickers do not say which
 * combinations exist, so they are combined only if their choices carry surcharges.
 */
export function proposePickers(proposals: Proposals, product: DescribedProduct, layout: Layout): void {
  const { page } = proposals;
  const pickers = pickersOf(page);
  product.pickers = pickers.map(
    ({ name, choices }): OptionPicker => ({
      name,
      choices: choices.map(({ text, value, selected }) => ({ label: labelOfChoice(text), value, selected })),
    }),
  );
  // Above 30 variations, WooCommerce leaves the list out and asks the server for each.
  if (elementsNamed(page, 'form').some(({ attribs }) => attribs['data-product_variations'] === 'false'))
    product.isListCut = true;
  // Buying once and subscribing are two ways to pay for one variant.
  const varying = pickers.filter(
    ({ choices }) => choices.length > 1 && !choices.some(({ text }) => readCondition(text) === 'subscription'),
  );
  const distinct = new Map(
    varying.map((picker) => [picker.choices.map(({ text }) => labelOfChoice(text)).join(), picker]),
  );
  // Shopify's `id` field lists whole variants, beside the pickers of single options.
  const listing = varying.find(({ field }) => field === 'id') ?? (distinct.size === 1 ? varying[0] : undefined);
  if (listing) proposeChoices(proposals, product, listing, layout);
  else proposeSurcharged(proposals, product, [...distinct.values()]);
}

function proposeChoices(proposals: Proposals, product: DescribedProduct, listing: Picker, layout: Layout): void {
  const location = cssPathOf(listing.element);
  // A picker in a form of its own loads another page for each choice, with a price of its own.
  const form = closest(listing.element, ({ name }) => name === 'form', FORM_LEVELS);
  const reloads = !!form && layout.buttons.length > 0 && !layout.buttons.some(({ element }) => contains(form, element));
  const isPricedOnClick = reloads || PRICED_ON_CLICK.test(listing.field ?? '');
  const prices = listing.choices.map((choice) => amountIn(choice, proposals));
  // If no choice has the price that the page clearly shows, the choices' amounts are surcharges and not prices.
  const shown = product.candidates.find(({ field, role, weak }) => field === 'price' && role === 'selling' && !weak);
  const areBelow = !!shown && prices.every((price) => compareAmounts(price?.amount ?? '0', shown.value as string) < 0);
  const hasPlainChoice = prices.includes(undefined);
  const areSurcharges = !!shown && !prices.some((price) => price?.amount === shown.value);
  for (const [index, choice] of listing.choices.entries()) {
    const variant = proposals.variant(product, location);
    variant.options = { [listing.name]: labelOfChoice(choice.text) };
    variant.state = choice.selected ? 'selected' : null;
    variant.url = choice.url ?? null;
    variant.isPricedApart = isPricedOnClick && !choice.selected;
    if (listing.field === 'id') variant.id = choice.value;
    if (listing.field && choice.value && !choice.url)
      variant.urlParameters = { [listing.field === 'id' ? 'variant' : listing.field]: choice.value };
    proposals.add(variant, 'sku', choice.element.attribs['data-sku'], location);
    proposeSoldOut(proposals, variant, [choice], location);
    const price = prices[index];
    if (!price) continue;
    const surcharge = surchargeIn(choice, price);
    if (areSurcharges || surcharge) {
      variant.isPricedApart = true;
      // Without a "+", an amount counts as a surcharge only if all are below the price and some choice has no amount.
      variant.surcharge = surcharge ?? (hasPlainChoice && areBelow ? price.amount : undefined);
    } else proposals.addShownAmount(variant, 'price', { ...price, raw: choice.text }, location, { weak: true });
  }
}

function proposeSurcharged(proposals: Proposals, product: DescribedProduct, pickers: Picker[]): void {
  const surcharges = new Map<Choice, string>();
  for (const choice of pickers.flatMap(({ choices }) => choices)) {
    const price = amountIn(choice, proposals);
    const surcharge = price && surchargeIn(choice, price);
    if (price && !surcharge) return;
    if (surcharge) surcharges.set(choice, surcharge);
  }
  if (!pickers[0] || surcharges.size === 0) return;
  const location = cssPathOf(pickers[0].element);
  for (const { variant, choices } of proposeCombinations(proposals, product, pickers, location)) {
    const surcharge = choices.reduce((sum, choice) => addAmounts(sum, surcharges.get(choice) ?? '0'), '0');
    if (surcharge !== '0') Object.assign(variant, { surcharge, isPricedApart: true });
    proposeSoldOut(proposals, variant, choices, location);
  }
}

function proposeSoldOut(proposals: Proposals, variant: DescribedVariant, choices: Choice[], location: string): void {
  if (choices.some(({ text }) => isUnavailable(readStockWording(text))))
    proposals.add(variant, 'availability', 'OutOfStock', location);
}

function amountIn({ text }: Choice, { page }: Proposals): FoundAmount | undefined {
  return findAmounts(text, { locale: page.locale ?? undefined }).find(({ currencyRaw }) => currencyRaw);
}

/** "+ £5" and "(-£2)" are added to the product's price. In "Large - £5" the dash only sets the price apart. */
function surchargeIn({ text }: Choice, { amount, start }: FoundAmount): string | undefined {
  const before = text.slice(0, start);
  return /[+±]\s?$/.test(before) ? amount : /[(\s][-−]$|\(\s?[-−]\s$/.test(before) ? `-${amount}` : undefined;
}
