import type { Candidate, DescribedProduct } from '../../model/candidate.js';
import type { ConfidenceSign } from '../../model/fitted-weights.js';
import type { Witness } from '../../model/shop-profile.js';
import type { LearnedReading } from '../../sources/learned.js';
import { asProposed } from '../annotations.js';
import { candidatesFor, type Decision } from '../decide.js';
import { areInOtherCurrencies } from '../price/claims.js';
import type { Rules } from '../rules.js';
import { type Ballot, countVotes } from '../vote.js';
import { isDeclaringSource, ShownAmounts, type Testimony } from './testimony.js';

/**
 * The confidence of a price that a witness settled. In `npm run bench:witnesses`, a larger share than this is right.
 */
const SETTLED_CONFIDENCE = 0.97;
const HIGHEST_DISPUTED_CONFIDENCE = 0.5;

/** Doubts that no witness can settle, since the page itself says that the amount is not simply its price. */
const UNSETTLED_BY_ANY_WITNESS: ConfidenceSign[] = ['priceWithheld', 'placeholder', 'condition', 'estimate'];
/** Doubts that a card or feed cannot settle, since it may show a member's price or a part's just as the page does. */
const UNSETTLED_BY_CARD_OR_FEED: ConfidenceSign[] = [
  ...UNSETTLED_BY_ANY_WITNESS,
  'unknownCondition',
  'otherSubject',
  'otherUnderOwnName',
];

/** Whether the price is quarantined, or is disputed under a policy that lets disputes through. */
export function isInDoubt({ conflict, rivals, ruling }: Decision, rules: Rules): boolean {
  return conflict === 'hard' || (!ruling && rivals.length > 0 && !rules.mayQuarantine('price'));
}

/** Whether the price was only guessed from the visible page, with no markup, state or selector giving one. */
export function isOnlyGuessed({ claims }: Decision): boolean {
  return !claims.candidates.some(({ source }) => isDeclaringSource(source));
}

/**
 * The witness stage. A card, a feed or the learned layout settles a doubted price by agreeing with one side, unless
 * another witness takes another side. Only the layout can change a price that is not in doubt, and only if no markup
 * gives it.
 */
export function settlePrice(
  price: Decision,
  descriptions: readonly DescribedProduct[],
  { elsewhere, learned, captioned, readRoughly }: Testimony,
  rules: Rules,
): Decision {
  const shown = new ShownAmounts(descriptions);
  const isBarred = ({ value }: Candidate, signs: ConfidenceSign[]): boolean =>
    value === price.winner?.value && signs.some((sign) => price.priceSigns?.[sign]);
  const placed = (learned && readsPlainly(learned, shown) ? candidatesFor('price', [learned.product]) : []).find(
    (witness) => !isBarred(witness, UNSETTLED_BY_ANY_WITNESS),
  );
  const isDoubted = isInDoubt(price, rules);
  const sideOf = (witness: Candidate): Ballot | undefined =>
    price.ballots.find(({ value, lead }) => value === witness.value && !areInOtherCurrencies(lead, witness));
  const credible = elsewhere.filter(
    (witness) =>
      !isBarred(witness, UNSETTLED_BY_CARD_OR_FEED) &&
      !shown.mayBeConditional(witness, captioned.includes(witness.value as string)),
  );

  if (placed && learned && isOnlyGuessed(price) && placed.value !== price.winner?.value) {
    // If the page withholds its price or no longer offers it, the layout does not bring it back.
    if (!price.winner && price.claims.excused?.size) return price;
    const confirming = credible.filter(({ value }) => value === placed.value);
    const isOpposed = credible.some(({ value }) => value === price.winner?.value);
    const mayOverrule = !isOpposed && (learned.support === 'proven' || confirming.length > 0);
    if (mayOverrule) return settled(price, undefined, [placed, ...confirming], rules);
    if (!isOpposed) return disputed(price, placed, rules);
  }
  if (!isDoubted && !(placed && isOnlyGuessed(price) && sideOf(placed))) return price;

  const isOwnChoice = (side: Ballot | undefined): boolean =>
    !!side?.candidates.some((one) => one.source === 'heuristic' && asProposed(one).role !== 'secondary');
  // A place that was learned from markup is no independent evidence, so it cannot confirm markup against the visible
  // page.
  const mayConfirm = placed && (learned?.support === 'proven' || isOwnChoice(sideOf(placed)));
  const roughly = placed
    ? []
    : confirmRoughly(readRoughly(), shown).filter((one) => !isBarred(one, UNSETTLED_BY_CARD_OR_FEED));
  const witnesses = [...credible, ...(mayConfirm ? [placed] : roughly)].filter(sideOf);
  const [side, ...otherSides] = new Set(witnesses.map(sideOf));
  const isContradicted = placed && learned?.support !== 'borrowed' && placed.value !== side?.value;
  if (!side || otherSides.length > 0 || isContradicted) return price;
  return settled(price, side, isDoubted ? witnesses : witnesses.filter((witness) => witness === placed), rules);
}

/**
 * Whether the layout's reading is usable: the page gives the amount no other role, and explains every amount that
 * stands in an unfamiliar place.
 */
function readsPlainly({ product, unfamiliarAmounts }: LearnedReading, shown: ShownAmounts): boolean {
  const [price] = candidatesFor('price', [product]);
  return !shown.isExplained(price?.value) && unfamiliarAmounts.every((amount) => shown.isExplained(amount));
}

/** An approximate match of a learned place can only confirm the visible page's choice, and only if it has no rival. */
function confirmRoughly(amounts: Candidate[], shown: ShownAmounts): Candidate[] {
  const open = amounts.filter(({ value }) => !shown.isExplained(value));
  const placed = open.find(({ role }) => role === 'selling');
  return placed && shown.isPlainLead(placed.value) && open.every(({ value }) => value === placed.value) ? [placed] : [];
}

function settled(price: Decision, side: Ballot | undefined, witnesses: Candidate[], rules: Rules): Decision {
  if (SETTLED_CONFIDENCE < rules.settings.minPriceConfidence && rules.mayQuarantine('price')) return price;
  const [counted] = countVotes([...(side?.candidates ?? []), ...witnesses], rules) as [Ballot];
  const placed = witnesses.find(({ source }) => source === 'learned');
  const lead = placed && isOnlyGuessed(price) ? placed : (side?.lead ?? counted.lead);
  const winner = { ...counted, lead, value: lead.value };
  const others = price.ballots.filter((ballot) => ballot !== side);
  const hasDissent = price.conflict === 'soft' || others.length > 0;
  const isConfirmed = side === price.winner && !isInDoubt(price, rules);
  return {
    ...price,
    winner,
    ballots: [winner, ...others],
    rivals: others,
    claims: { ...price.claims, candidates: [...price.claims.candidates, ...witnesses] },
    conflict: hasDissent ? 'soft' : 'none',
    doubt: undefined,
    confidence: Math.max(SETTLED_CONFIDENCE, isConfirmed ? (price.confidence ?? 0) : 0),
    settledBy: isConfirmed ? undefined : ((witnesses[0] as Candidate).source as Witness),
  };
}

/** A place learned from too few pages cannot give the price, but a different amount there makes the price disputed. */
function disputed(price: Decision, placed: Candidate, rules: Rules): Decision {
  if (!price.winner) return price;
  const rivals = countVotes([placed], rules);
  return {
    ...price,
    ballots: [...price.ballots, ...rivals],
    rivals: [...price.rivals, ...rivals],
    claims: { ...price.claims, candidates: [...price.claims.candidates, placed] },
    conflict: rules.mayQuarantine('price') ? 'hard' : 'soft',
    confidence: Math.min(price.confidence ?? 1, HIGHEST_DISPUTED_CONFIDENCE),
  };
}
