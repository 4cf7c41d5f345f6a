import { type Amount, PRICE_NAME } from '../../page/layout/amounts.js';
import type { Layout } from '../../page/layout/layout.js';
import { leadsElsewhere } from '../../page/layout/tiles.js';
import { Zone } from '../../page/layout/zones.js';
import { elementsNamed, type Page } from '../../page/page.js';
import { closest, within } from '../../page/tree.js';
import { compareAmounts } from '../../values/money.js';
import { hasWording } from '../../values/wording.js';
import { contextOf, type PriceContext } from './price-context.js';
import { areBeside, relateNeighbours } from './price-pairs.js';
import { type Meaning, meaningOf, type RankedAmount } from './price-roles.js';
import { markTiers } from './price-tiers.js';

/** The evidence that an amount is the page's main price. */
const WEIGHTS = {
  atHeading: 4,
  atButton: 2.5,
  namedPrice: 2,
  inPriceBox: 1,
  calledSelling: 1,
  besideRegularOrNet: 1.2,
  emphasised: 0.6,
  aloneAtHeading: 1,
  withTaxNote: 0.6,
  inTitle: 1,
  inBuyForm: 1.2,
  repeated: 0.4,
  comesFirst: 0.7,
  otherLabel: -1,
  calledRegular: -0.3,
  unsigned: -1.5,
  inSentence: -2.5,
  inLink: -3,
  inChoice: -1.5,
  chosen: 2,
  hidden: -3,
  inDialog: -3,
  inReviews: -3,
  related: -4.5,
} as const;

/** In pieces of text: where closeness to the heading, or to the buy button, is worth half. */
const HALF_DISTANCE = { heading: 25, button: 15 } as const;
const MOST_RANKED = 40;
const SENTENCE_LENGTH = 45;

/** The amounts that may be about the page's own product, each with its meaning, best first. */
export function rankAmounts(page: Page, layout: Layout): RankedAmount[] {
  const nearest = layout.amounts
    .map((shown, index) => ({ shown, index, nearness: nearnessOf(layout, shown) }))
    .filter(
      ({ shown }) =>
        shown.amount !== '0' && !(shown.piece.zones & Zone.breadcrumbs) && !layout.tiles.tileOf(shown.element),
    )
    .sort((a, b) => b.nearness - a.nearness)
    .slice(0, MOST_RANKED)
    .map(({ index }) => index)
    .sort((a, b) => a - b);
  const ranked = readAmountRoles(page, layout, nearest);
  const sent = amountsInBuyForm(page, layout);
  for (const amount of ranked) if (sent.has(Number(amount.shown.amount))) amount.score += WEIGHTS.inBuyForm;
  const boosts = ranked.map((amount) => boostFromOthers(layout, amount, ranked));
  for (const [index, amount] of ranked.entries()) amount.score += boosts[index] as number;
  const best = Math.max(...ranked.map(({ role, score }) => (role === 'selling' ? score : 0)));
  const first = ranked.find(({ role, score }) => role === 'selling' && score >= best - 1);
  if (first) first.score += WEIGHTS.comesFirst;
  return ranked.sort((a, b) => b.score - a.score);
}

/** What each of a group of amounts is, such as those of one card. `indexes` are places in `layout.amounts`, rising. */
export function readAmountRoles(page: Page, layout: Layout, indexes: readonly number[]): RankedAmount[] {
  const amounts = indexes.map((index): RankedAmount => {
    const shown = layout.amounts[index] as Amount;
    const context = contextOf(layout, index);
    const meaning = meaningOf(shown, context);
    const score =
      nearnessOf(layout, shown) +
      ownScore(page, shown, context, meaning) +
      (isAloneAtHeading(layout, shown) ? WEIGHTS.aloneAtHeading : 0);
    return { ...meaning, shown, context, isGuessedRegular: false, score };
  });
  markTiers(layout, amounts);
  relateNeighbours(layout, amounts);
  return amounts;
}

/** The prices that the buy button and its form carry for the basket's scripts. */
function amountsInBuyForm(page: Page, layout: Layout): Set<number> {
  const button = layout.buttons[0]?.element;
  if (!button) return new Set();
  const form = closest(button, ({ name }) => name === 'form', 10);
  const fields = form ? within(form, elementsNamed(page, 'input'), (input) => input).slice(0, MOST_RANKED) : [];
  const named = [
    ...fields.map(({ attribs }) => [attribs.name ?? attribs.id, attribs.value]),
    ...Object.entries({ ...form?.attribs, ...button.attribs }),
  ];
  return new Set(
    named
      .filter(([name = '']) => PRICE_NAME.test(name) && !/old|regular|list|compare|net|base/i.test(name))
      .map(([, value]) => Number(value?.replace(',', '.'))),
  );
}

function nearnessOf(layout: Layout, { piece }: Amount): number {
  const halve = (distance: number, half: number): number => half / (half + distance);
  const button = layout.shownButton;
  const steps = button ? layout.stepsBetween(piece.index, button.index) : Infinity;
  let score = WEIGHTS.atHeading * halve(layout.distanceFromHeading(piece.index), HALF_DISTANCE.heading);
  score += WEIGHTS.atButton * halve(steps < 0 ? -3 * steps : steps, HALF_DISTANCE.button);
  if (piece.zones & Zone.hidden) score += WEIGHTS.hidden;
  if (piece.zones & Zone.dialog) score += WEIGHTS.inDialog;
  if (piece.zones & Zone.reviews) score += WEIGHTS.inReviews;
  if (piece.zones & Zone.related) score += WEIGHTS.related;
  return score;
}

function ownScore(page: Page, shown: Amount, context: PriceContext, meaning: Meaning): number {
  const { control, zones } = shown.piece;
  let score = 0;
  const isLabelledPrice = context.before.length <= 20 && hasWording(context.before, 'priceLabel');
  if (isLabelledPrice || context.ownNames.some((names) => PRICE_NAME.test(names))) score += WEIGHTS.namedPrice;
  else if (PRICE_NAME.test(context.outerNames)) score += WEIGHTS.inPriceBox;
  if (meaning.isCalledSelling) score += WEIGHTS.calledSelling;
  if (meaning.isCalledRegular) score += WEIGHTS.calledRegular;
  if (meaning.hasOtherLabel) score += WEIGHTS.otherLabel * (context.before.split(' ').length > 3 ? 2 : 1);
  if (context.isEmphasised) score += WEIGHTS.emphasised;
  if (page.title.includes(shown.raw) || page.meta.get('description')?.[0]?.includes(shown.raw))
    score += WEIGHTS.inTitle;
  if (!shown.currencyRaw) score += WEIGHTS.unsigned;
  const wordsAround =
    shown.before.length + (meaning.taxIncluded === null ? shown.after.length + context.proseAround : 0);
  score += WEIGHTS.inSentence * Math.min(1, Math.max(0, wordsAround - 12) / SENTENCE_LENGTH);
  if (meaning.taxIncluded !== null) score += WEIGHTS.withTaxNote;
  if (control?.name === 'a' && leadsElsewhere(control.attribs.href, page)) score += WEIGHTS.inLink;
  if (zones & Zone.option || control?.name === 'label') score += WEIGHTS.inChoice;
  if (isChosen(page, shown)) score += WEIGHTS.chosen;
  return score;
}

function isAloneAtHeading(layout: Layout, { before, after, first, currencyRaw }: Amount): boolean {
  return currencyRaw !== null && `${before}${after}`.length <= 2 && layout.distanceFromHeading(first) <= 3;
}

/** The amount of the option that the page has ticked or selected. */
function isChosen(page: Page, { piece: { control, element } }: Amount): boolean {
  if (element.name === 'option') return element.attribs.selected !== undefined;
  if (control?.name !== 'label') return false;
  const named = page.byId.get(control.attribs.for ?? '');
  const inputs = named ? [named] : within(control, elementsNamed(page, 'input'), (input) => input);
  return inputs.some(({ attribs }) => attribs.type === 'radio' && attribs.checked !== undefined);
}

function boostFromOthers(layout: Layout, amount: RankedAmount, all: RankedAmount[]): number {
  if (amount.role !== 'selling') return 0;
  const isAbove = (other: RankedAmount): boolean => compareAmounts(other.shown.amount, amount.shown.amount) > 0;
  const isCompanion = (other: RankedAmount): boolean =>
    other.role === 'net' || other.role === 'gross' || (other.role === 'regular' && isAbove(other));
  const hasCompanion = all.some((other) => isCompanion(other) && areBeside(layout, amount, other));
  const isRepeated = all.some((other) => other !== amount && other.shown.amount === amount.shown.amount);
  return (hasCompanion ? WEIGHTS.besideRegularOrNet : 0) + (isRepeated ? WEIGHTS.repeated : 0);
}
