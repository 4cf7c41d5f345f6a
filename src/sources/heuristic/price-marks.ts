import type { AmountSign } from '../../model/fitted-weights.js';
import type { Signs } from '../../model/linear-model.js';
import { type Amount, PRICE_NAME } from '../../page/layout/amounts.js';
import type { Layout } from '../../page/layout/layout.js';
import { leadsElsewhere } from '../../page/layout/tiles.js';
import { Zone } from '../../page/layout/zones.js';
import type { Page } from '../../page/page.js';
import { hasWording } from '../../values/wording.js';
import { markConditions } from './price-conditions.js';
import { contextOf, type PriceContext, type Scope } from './price-context.js';
import { relateNeighbours } from './price-pairs.js';
import { type Meaning, meaningOf, type ReadAmount } from './price-roles.js';
import { markTiers } from './price-tiers.js';

/** In characters: words around an amount up to `label` are its label, and from `sentence` on they are running text. */
const TEXT_AROUND = { label: 12, sentence: 57 } as const;
const LONGEST_PRICE_LABEL = 20;

/** The signs that come from how an amount is labelled and styled, and not from its position on the page. */
export type Marks = Signs<
  Extract<
    AmountSign,
    | 'namedPrice'
    | 'inPriceBox'
    | 'calledSelling'
    | 'emphasised'
    | 'otherLabel'
    | 'unsigned'
    | 'inSentence'
    | 'inLink'
    | 'inChoice'
  >
>;

/**
 * Gives a role to each amount of the page, or of the card in `scope`. `indexes` are positions in `layout.amounts`, in
 * ascending order. Roles come from rules alone, and do not depend on the fitted weights.
 */
export function readAmountRoles(
  layout: Layout,
  indexes: readonly number[],
  scope?: Scope,
): (ReadAmount & { marks: Marks })[] {
  const amounts = indexes.map((index) => {
    const shown = layout.amounts[index] as Amount;
    const context = contextOf(layout, index, scope);
    const meaning = meaningOf(shown, context);
    const marks = presentationOf(layout.page, shown, context, meaning);
    return { shown, context, marks, isGuessedRegular: false, prominence: scope ? 0 : prominenceOf(marks), ...meaning };
  });
  const stated = amounts.filter(({ shown }) => shown.amount !== '0');
  markTiers(layout, stated);
  markConditions(layout, stated);
  relateNeighbours(layout, stated);
  return amounts;
}

function presentationOf(page: Page, shown: Amount, context: PriceContext, meaning: Meaning): Marks {
  const { control, zones } = shown.piece;
  const isLabelledPrice = context.before.length <= LONGEST_PRICE_LABEL && hasWording(context.before, 'priceLabel');
  const namedPrice = isLabelledPrice || context.ownNames.some((names) => PRICE_NAME.test(names));
  const around = shown.before.length + (meaning.taxIncluded === null ? shown.after.length + context.proseAround : 0);
  return {
    namedPrice,
    inPriceBox: !namedPrice && PRICE_NAME.test(context.outerNames),
    calledSelling: meaning.isCalledSelling,
    emphasised: context.isEmphasised,
    otherLabel: meaning.hasOtherLabel,
    unsigned: !shown.currencyRaw,
    inSentence: Math.min(1, Math.max(0, around - TEXT_AROUND.label) / (TEXT_AROUND.sentence - TEXT_AROUND.label)),
    inLink: control?.name === 'a' && leadsElsewhere(control.attribs.href, page),
    inChoice: (zones & Zone.option) !== 0 || control?.name === 'label',
  };
}

/** The number of marks for the amount minus those against it. A price's name, a link and running text count twice. */
function prominenceOf(marks: Marks): number {
  const count = (...names: (keyof Marks)[]): number => names.reduce((sum, name) => sum + Number(marks[name]), 0);
  return (
    count('inPriceBox', 'calledSelling', 'emphasised') -
    count('otherLabel', 'unsigned', 'inChoice') +
    2 * (count('namedPrice') - count('inSentence', 'inLink'))
  );
}
