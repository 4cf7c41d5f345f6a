import type { AmountSign } from '../../model/fitted-weights.js';
import type { Signs } from '../../model/linear-model.js';
import { PRICE_NAME } from '../../page/layout/amounts.js';
import type { Layout } from '../../page/layout/layout.js';
import { Zone } from '../../page/layout/zones.js';
import { elementsNamed, type Page } from '../../page/page.js';
import { closest, within } from '../../page/tree.js';
import { CONDITION_ROLES, countUnknownWords } from '../../values/price-conditions.js';
import { wordsOf } from '../../values/text.js';
import { tokenise } from '../../values/tokens.js';
import { hasWording } from '../../values/wording.js';
import { type Choice, choiceOf } from './price-choices.js';
import { shareBox } from './price-conditions.js';
import type { Marks } from './price-marks.js';
import { areBeside, areOtherCurrencies } from './price-pairs.js';
import { isInName, placeOfBreadcrumbs, placeSigns } from './price-place.js';
import type { ReadAmount } from './price-roles.js';
import { type Subject, subjectOf } from './price-subject.js';

/** An amount that may be the product's price, with the signs for and against it. */
export interface Contender {
  amount: ReadAmount;
  signs: Signs<AmountSign>;
  /**
   * The other selling prices in its box for which the page gives no reason, such as a condition or another product's
   * name.
   */
  unexplained: ReadAmount[];
  subject: Subject | null;
}

interface Placed extends ReadAmount {
  marks: Marks;
  value: number;
  choice: Choice | null;
  subject: Subject | null;
}

const FORM = { levels: 10, inputs: 40 } as const;
/** This many amounts in a row with no words between them are a table of several products. */
const FEWEST_IN_ROW = 4;
/** An amount this many times smaller than another in its box is probably a fee. */
const FRACTION = 4;
const OUT_OF_BOX = Zone.hidden | Zone.related | Zone.dialog | Zone.option | Zone.reviews;
const DOUBTFUL_ROLES = /^(shipping|fee|deposit|saving|unit|instalment)$/;

/** Those of the amounts, in the page's order, whose role lets them be the price. */
export function findContenders(page: Page, layout: Layout, amounts: (ReadAmount & { marks: Marks })[]): Contender[] {
  const nameWords = new Set(wordsOf(layout.name ?? ''));
  const expectedWords = new Set(tokenise(layout.name ?? '').words);
  const trail = placeOfBreadcrumbs(layout, amounts[0]?.shown);
  const sent = amountsInBuyForm(page, layout);
  const placed = amounts.filter(mayBePrice).map((amount): Placed => {
    const isSeen = !(amount.shown.piece.zones & (Zone.related | Zone.reviews));
    return Object.assign(amount, {
      value: Number(amount.shown.amount),
      choice: isSeen ? choiceOf(page, layout, amount.shown) : null,
      subject: isSeen ? subjectOf(page, layout, amount.shown, nameWords) : null,
    });
  });
  const open = placed.filter((amount) => isUnexplained(amount) && !isInName(layout, amount.shown));
  const first = open.find(({ shown }) => !layout.heading || shown.first >= layout.placeOf(layout.heading));
  return placed.map((amount) => {
    const { shown, context, marks, value } = amount;
    const rivals = open.filter(
      (other) => other.value !== value && shareBox(layout, amount, other) && !areOtherCurrencies(shown, other.shown),
    );
    // A line for screen readers says the amount again, in a sentence.
    const note = context.note.text.includes(shown.raw) ? '' : context.note.text;
    const unknownWords =
      amount.condition !== 'waived' &&
      countUnknownWords(`${context.above} ${context.before} ${note} ${context.note.contested ?? ''}`, expectedWords) >=
        1;
    const neighbours = neighbourSigns(layout, amount, amounts);
    const signs: Signs<AmountSign> = {
      // A page may preselect the subscription, which leaves the ordinary price unselected.
      unchosen: amount.choice === 'unchosen' && !neighbours.besideConditional,
      chosen: amount.choice === 'chosen' && !CONDITION_ROLES.has(amount.role),
      unknownWords,
      unknownWordsBelowOther: unknownWords && rivals.some((other) => other.value > value),
      fractionOfOther: rivals.some((other) => other.value > FRACTION * value),
      firstAfterHeading: first?.value === value,
      inTitle: page.title.includes(shown.raw) || !!page.meta.get('description')?.[0]?.includes(shown.raw),
      inBuyForm: sent.has(value),
      ...marks,
      ...placeSigns(layout, shown, trail),
      ...roleSigns(amount),
      ...neighbours,
    };
    return { amount, signs, unexplained: rivals, subject: amount.subject };
  });
}

/** Loose goods show only a price by weight, and a role that rests on a class name may be wrong. */
function mayBePrice({ role, isRoleDoubtful }: ReadAmount): boolean {
  if (role === 'selling' || role === 'unit' || role === 'instalment') return true;
  return isRoleDoubtful && (DOUBTFUL_ROLES.test(role) || CONDITION_ROLES.has(role));
}

function isUnexplained({ role, shown, choice, subject, marks }: Placed): boolean {
  const isSetApart = choice === 'add-on' || choice === 'unchosen' || (subject !== null && subject.kind !== 'own-name');
  return (
    role === 'selling' &&
    !(shown.piece.zones & OUT_OF_BOX) &&
    !isSetApart &&
    !marks.inLink &&
    !marks.unsigned &&
    Number(marks.inSentence) < 1
  );
}

function roleSigns({
  role,
  isRoleDoubtful,
  isCalledRegular,
  condition,
  taxIncluded,
  context,
  choice,
  subject,
}: Placed) {
  return {
    doubtfulRole: role !== 'selling' && isRoleDoubtful,
    perUnit: role === 'unit' && !isRoleDoubtful,
    instalment: role === 'instalment' && !isRoleDoubtful,
    calledRegular: isCalledRegular,
    calledTotal: hasWording(context.before, 'total'),
    conditional: condition !== null && condition !== 'waived',
    conditionWaived: condition === 'waived',
    withTaxNote: taxIncluded !== null,
    atTickBox: choice === 'add-on',
    underOwnName: subject?.kind === 'own-name',
    underLongerName: subject?.kind === 'longer-name',
    underOtherLink: subject?.kind === 'linked-elsewhere',
    calledExtra: subject?.kind === 'extra',
    otherSeller: subject?.kind === 'other-seller',
  };
}

function neighbourSigns(layout: Layout, amount: Placed, all: ReadAmount[]) {
  const { shown, value, role } = amount;
  const isCompanion = ({ role, shown }: ReadAmount): boolean =>
    role === 'net' || role === 'gross' || (role === 'regular' && Number(shown.amount) > value);
  const isInRow = ({ shown: other }: ReadAmount): boolean =>
    Math.abs(other.first - shown.first) < FEWEST_IN_ROW &&
    other.element.name === shown.element.name &&
    other.currencyRaw === shown.currencyRaw &&
    !/\p{L}{3}|\(/u.test(other.before + other.after) &&
    !(other.piece.zones & (OUT_OF_BOX | Zone.struck));
  const others = all.filter((other) => other !== amount);
  return {
    besideRegularOrNet:
      role === 'selling' && others.some((other) => isCompanion(other) && areBeside(layout, amount, other)),
    besideConditional:
      role === 'selling' &&
      others.some(
        (other) =>
          CONDITION_ROLES.has(other.role) && Number(other.shown.amount) < value && shareBox(layout, amount, other),
      ),
    repeated: others.some((other) => other.shown.amount === shown.amount),
    inRowOfAmounts: new Set(all.filter(isInRow).map((other) => other.shown.amount)).size >= FEWEST_IN_ROW,
  };
}

/** The prices that the buy button and its form carry for the basket's scripts. */
function amountsInBuyForm(page: Page, layout: Layout): Set<number> {
  const button = layout.buttons[0]?.element;
  if (!button) return new Set();
  const form = closest(button, ({ name }) => name === 'form', FORM.levels);
  const fields = form ? within(form, elementsNamed(page, 'input'), (input) => input).slice(0, FORM.inputs) : [];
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
