import type { Candidate, DescribedProduct } from '../../model/candidate.js';
import type { Field } from '../../model/fields.js';
import type { Page } from '../../page/page.js';
import { ATTRIBUTE_FIELDS } from '../../values/detail-wording.js';
import { isPiece } from '../../values/measures.js';
import { candidatesFor, type Decision, decide } from '../decide.js';
import type { Decisions } from '../resolve-product.js';
import type { Rules } from '../rules.js';
import type { JoinedVariant } from '../variants/join.js';
import { type AttributeClaims, decideAttributes, optionOf } from './attributes.js';
import { decideFor, isConfigured } from './choose.js';
import { decideDescription } from './description.js';
import { decideImages } from './gallery.js';
import { decideOtherPrices } from './other-prices.js';
import { decideSpecifications } from './specifications.js';

export interface DetailSubject {
  descriptions: readonly DescribedProduct[];
  variants: readonly JoinedVariant[];
  selected: JoinedVariant | undefined;
  /** The variant whose price the record gives. */
  lead: JoinedVariant | undefined;
}

/**
 * Decides the fields that a plain vote would get wrong, because the best value is the fullest or follows from others.
 */
export function decideDetails(
  page: Page,
  subject: DetailSubject,
  decided: Pick<Partial<Decisions>, 'name' | 'price' | 'regularPrice'>,
  rules: Rules,
): Partial<Decisions> {
  const { descriptions, selected, lead } = subject;
  const all = (field: Field): Candidate[] => candidatesFor(field, descriptions);
  const name = String(decided.name?.winner?.value ?? page.title);
  const price = decided.price?.winner?.value;
  const specifications = decideSpecifications(all('specifications'), rules);
  const features = decideByPreference('features', all('features'), ({ source }) => source === 'heuristic', rules);
  const names = [name, ...all('brand').map(({ value }) => String(value))];
  const variantImages = selected ? candidatesFor('image', [selected]) : [];
  const attributes: AttributeClaims = {
    ...subject,
    candidatesOf: all,
    specifications: specifications.winner?.lead,
    choices: descriptions.flatMap(choicesOf),
  };
  const isOfVariant = variantImages.length > 0;
  const ofLead = (field: Field): Candidate[] => [...(lead ? candidatesFor(field, [lead]) : []), ...all(field)];
  return {
    specifications,
    features,
    description: decideDescription(
      page,
      { candidates: all('description'), names, features: features.winner?.lead },
      rules,
    ),
    ...decideImages(
      { main: isOfVariant ? variantImages : all('image'), isOfVariant, lists: all('images'), productName: name },
      rules,
    ),
    ...decideAttributes(attributes, rules),
    // The last breadcrumb is preferred to the markup's category, which its source proposes only as a weak guess.
    category: decideByPreference('category', all('category'), ({ weak }) => !weak, rules),
    ...decideUnitPrice(ofLead('unitPrice'), ofLead('unitPricePer'), price, rules),
    otherPrices: decideOtherPrices(ofLead('price'), [price, decided.regularPrice?.winner?.value], rules),
  };
}

/** Votes among the preferred candidates, if there are any. A selector is always among them. */
function decideByPreference(
  field: Field,
  candidates: Candidate[],
  prefers: (one: Candidate) => boolean,
  rules: Rules,
): Decision {
  const selectors = candidates.filter(({ source }) => source === 'selector');
  const preferred = selectors.length > 0 ? selectors : candidates.filter(prefers);
  if (preferred.length === 0 || isConfigured(field, rules)) return decide(field, { candidates }, rules);
  return decideFor(
    field,
    decide(field, { candidates: preferred }, rules).winner?.lead,
    candidates,
    'second-choice',
    rules,
  );
}

/**
 * The measure must come from the same place as the winning amount. The product's own price "per piece" is not a unit
 * price.
 */
function decideUnitPrice(
  amounts: Candidate[],
  measures: Candidate[],
  price: unknown,
  rules: Rules,
): Pick<Decisions, 'unitPrice' | 'unitPricePer'> {
  const measureOf = (amount: Candidate): Candidate | undefined =>
    measures.find(
      ({ source, location }) => source === amount.source && (location === amount.location || source === 'selector'),
    );
  const candidates = amounts.filter(
    (amount) => !(amount.value === price && isPiece(String(measureOf(amount)?.value ?? 'kg'))),
  );
  const unitPrice = decideByPreference('unitPrice', candidates, ({ source }) => source === 'heuristic', rules);
  const measure =
    unitPrice.winner && (measures.find(({ source }) => source === 'selector') ?? measureOf(unitPrice.winner.lead));
  return { unitPrice, unitPricePer: decideFor('unitPricePer', measure, measures, 'second-choice', rules) };
}

function choicesOf({ pickers = [], source }: DescribedProduct): AttributeClaims['choices'] {
  return pickers.map(({ name, choices }) => {
    const value = (choices.length === 1 ? choices[0] : choices.find(({ selected }) => selected))?.label;
    const chosen: Candidate | undefined = value
      ? { field: 'color', value, raw: value, source, location: `options.${name}` }
      : undefined;
    return { name, count: choices.length, chosen };
  });
}

/**
 * The details of one variant's flat row. A stock count is the selected variant's, and a unit price goes with its price.
 */
export function decideVariantDetails(
  variant: JoinedVariant,
  { isSelected, sharesPrice }: { isSelected: boolean; sharesPrice: boolean },
  rules: Rules,
): Partial<Decisions> {
  const details: Partial<Decisions> = {};
  const own = (field: Field): Candidate[] => candidatesFor(field, [variant]);
  for (const field of ATTRIBUTE_FIELDS) {
    const option = optionOf(field, variant);
    if (option) details[field] = decide(field, { candidates: [option] }, rules);
  }
  if (!isSelected) details.stockQuantity = decide('stockQuantity', { candidates: own('stockQuantity') }, rules);
  if (sharesPrice) return details;
  return {
    ...details,
    ...decideUnitPrice(own('unitPrice'), own('unitPricePer'), undefined, rules),
    otherPrices: decideOtherPrices(own('price'), [], rules),
  };
}
