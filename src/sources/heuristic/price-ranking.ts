import { type Amount, PRICE_NAME } from '../../page/layout/amounts.js';
import type { Layout } from '../../page/layout/layout.js';
import { leadsElsewhere } from '../../page/layout/tiles.js';
import { Zone } from '../../page/layout/zones.js';
import type { Page } from '../../page/page.js';
import { closest, contains } from '../../page/tree.js';
import { amountRatio, compareAmounts } from '../../values/money.js';
import { contextOf, type PriceContext } from './price-context.js';
import { type Meaning, meaningOf } from './price-roles.js';

export interface RankedAmount extends Meaning {
  shown: Amount;
  context: PriceContext;
  score: number;
  /** Taken for a regular price only because a lower one stands beside it. */
  isGuessedRegular: boolean;
}

/** The evidence that an amount is the page's main price. */
const WEIGHTS = {
  atHeading: 4,
  atButton: 2.5,
  namedPrice: 2,
  inPriceBox: 1,
  calledSelling: 1,
  besideRegular: 1.2,
  emphasised: 0.6,
  inTitle: 1,
  repeated: 0.4,
  calledRegular: -0.3,
  unsigned: -1.5,
  inSentence: -2.5,
  inLink: -3,
  inChoice: -1.5,
  hidden: -3,
  inDialog: -3,
  inReviews: -3,
  related: -4.5,
} as const;

/** In pieces of text: where closeness to the heading, or to the buy button, is worth half. */
const HALF_DISTANCE = { heading: 25, button: 15 } as const;
const MOST_RANKED = 40;
const SENTENCE_LENGTH = 45;
/** Two amounts this close, in pieces, are read as one statement. */
const BESIDE = 4;

/** The amounts that may be about the page's own product, each with its meaning, best first. */
export function rankAmounts(page: Page, layout: Layout): RankedAmount[] {
  const ranked = layout.amounts
    .map((shown, index) => ({ shown, index, nearness: nearnessOf(layout, shown) }))
    .filter(
      ({ shown }) =>
        shown.amount !== '0' && !(shown.piece.zones & Zone.breadcrumbs) && !layout.tiles.tileOf(shown.element),
    )
    .sort((a, b) => b.nearness - a.nearness)
    .slice(0, MOST_RANKED)
    .sort((a, b) => a.index - b.index)
    .map(({ shown, index, nearness }): RankedAmount => {
      const context = contextOf(layout, index);
      const meaning = meaningOf(shown, context);
      return {
        ...meaning,
        shown,
        context,
        isGuessedRegular: false,
        score: nearness + ownScore(page, shown, context, meaning),
      };
    });
  for (const [index, first] of ranked.entries()) {
    for (const second of ranked.slice(index + 1, index + 4))
      if (areBeside(layout, first, second)) relate(first, second);
  }
  const boosts = ranked.map((amount) => boostFromOthers(layout, amount, ranked));
  for (const [index, amount] of ranked.entries()) amount.score += boosts[index] as number;
  return ranked.sort((a, b) => b.score - a.score);
}

function nearnessOf(layout: Layout, { piece }: Amount): number {
  const halve = (distance: number, half: number): number => half / (half + distance);
  const [button] = layout.buttons.filter(({ isHidden }) => !isHidden);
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
  if (context.ownNames.some((names) => PRICE_NAME.test(names))) score += WEIGHTS.namedPrice;
  else if (PRICE_NAME.test(context.outerNames)) score += WEIGHTS.inPriceBox;
  if (meaning.isCalledSelling) score += WEIGHTS.calledSelling;
  if (meaning.isCalledRegular) score += WEIGHTS.calledRegular;
  if (isEmphasised(shown, context)) score += WEIGHTS.emphasised;
  if (page.title.includes(shown.raw)) score += WEIGHTS.inTitle;
  if (!shown.currencyRaw) score += WEIGHTS.unsigned;
  score +=
    WEIGHTS.inSentence * Math.min(1, Math.max(0, shown.before.length + shown.after.length - 12) / SENTENCE_LENGTH);
  if (control?.name === 'a' && leadsElsewhere(control.attribs.href, page)) score += WEIGHTS.inLink;
  if (zones & Zone.option || control?.name === 'label') score += WEIGHTS.inChoice;
  return score;
}

function isEmphasised({ piece }: Amount, { ownNames }: PriceContext): boolean {
  if (closest(piece.element, ({ name }) => /^(h[1-4]|strong|b|ins|big)$/.test(name), 2)) return true;
  return ownNames.some((names) => /\b(text-\d?xl|h[1-3]|large|big|bold)\b/.test(names));
}

function areBeside(layout: Layout, { shown: a }: RankedAmount, { shown: b }: RankedAmount): boolean {
  const [first, second] = a.first <= b.first ? [a, b] : [b, a];
  if (second.first - first.last > BESIDE + 2 || layout.stepsBetween(first.last, second.first) > BESIDE) return false;
  return ((a.piece.zones ^ b.piece.zones) & (Zone.hidden | Zone.related | Zone.dialog)) === 0;
}

/** Settles what two neighbouring amounts are to each other: a range, net and gross, or a regular and a sale price. */
function relate(first: RankedAmount, second: RankedAmount): void {
  if (first.role !== 'selling' || second.role !== 'selling' || first.shown.amount === second.shown.amount) return;
  if (first.shown.currencyRaw !== second.shown.currencyRaw) return;
  const rises = compareAmounts(first.shown.amount, second.shown.amount) < 0;
  const [lower, higher] = rises ? [first, second] : [second, first];
  const between =
    first.shown.last === second.shown.first ? first.shown.after : second.context.before || first.context.after;
  const ratio = amountRatio(higher.shown.amount, lower.shown.amount);
  if (rises && /^\s*([-–—~〜～]|to|bis|à|a|tot|do|до)\s*$/.test(between)) {
    [first.isFrom, second.role] = [true, 'range'];
  } else if (
    ratio < 1.3 &&
    (lower.taxIncluded === false || higher.taxIncluded === true) &&
    lower.taxIncluded !== true &&
    higher.taxIncluded !== false &&
    !higher.isCalledRegular &&
    lower.taxIncluded !== higher.taxIncluded &&
    lower.taxIncluded === false
  ) {
    // Both are prices to pay; the page leads with one of them.
    const follower =
      second.score > first.score + 0.5 || (higher === second && second.score > first.score - 0.5 && isDemoted(first))
        ? first
        : second;
    follower.role = follower === lower ? 'net' : 'gross';
  } else if (higher.isCalledRegular && !(lower.isCalledRegular && lower.score < higher.score - 1)) {
    higher.role = 'regular';
  } else if (ratio < 10 && isPlainPair(lower, higher)) {
    [higher.role, higher.isGuessedRegular] = ['regular', true];
  }
}

function isDemoted({ context }: RankedAmount): boolean {
  return context.ownNames.some((names) => /-ex\b|\bex-|\bnet|small|secondary/.test(names));
}

/** Two amounts with no words between them: style sheets cross one out, and it is the higher. */
function isPlainPair(lower: RankedAmount, higher: RankedAmount): boolean {
  if (higher.isCalledSelling && !lower.isCalledSelling) return false;
  if (lower.shown.piece.control !== higher.shown.piece.control || lower.shown.piece.zones & Zone.option) return false;
  const hasWords = /\p{L}{3}/u.test(lower.context.before) && !lower.isCalledSelling;
  const shared = closest(lower.context.box, (part) => contains(part, higher.shown.element), 2);
  return !hasWords && shared !== null && lower.score > higher.score - 1.5;
}

function boostFromOthers(layout: Layout, amount: RankedAmount, all: RankedAmount[]): number {
  if (amount.role !== 'selling') return 0;
  const isAbove = (other: RankedAmount): boolean => compareAmounts(other.shown.amount, amount.shown.amount) > 0;
  const hasRegular = all.some(
    (other) => other.role === 'regular' && areBeside(layout, amount, other) && isAbove(other),
  );
  const isRepeated = all.some((other) => other !== amount && other.shown.amount === amount.shown.amount);
  return (hasRegular ? WEIGHTS.besideRegular : 0) + (isRepeated ? WEIGHTS.repeated : 0);
}
