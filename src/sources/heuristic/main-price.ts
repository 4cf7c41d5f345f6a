import { Zone } from '../../page/layout/zones.js';
import type { RankedAmount } from './price-ranking.js';

/** Probabilities from price-ranking.ts. Below `guess`, the product is taken to show no price. */
const LIKELIHOOD = { clear: 0.85, loose: 0.5, guess: 0.25 } as const;
/** Another amount with this share of the best one's probability is almost as likely. */
const RUNNER_UP_SHARE = 0.5;

/** More words than this before an amount are a sentence, not a label. */
const LONGEST_LABEL = 3;

export interface MainPrice extends RankedAmount {
  certainty: 'clear' | 'loose' | 'guess';
  runnerUp?: RankedAmount;
}

export function chooseMainPrice(ranked: RankedAmount[]): MainPrice | undefined {
  const [top, ...others] = ranked;
  if (!top || top.likelihood < LIKELIHOOD.guess) return undefined;
  // Pages keep a bare copy of the price for their scripts, nearer the heading than the one that shoppers see.
  const isSeen = ({ amount, signs }: RankedAmount): boolean =>
    amount.shown.amount === top.amount.shown.amount &&
    amount.role === top.amount.role &&
    !signs.hidden &&
    !signs.unsigned &&
    !signs.inRelated;
  const best = ranked.find(isSeen) ?? top;
  const { amount, likelihood, signs } = best;
  const { shown, role } = amount;
  const rival = others.find((other) => other.amount.shown.amount !== shown.amount);
  const isRivalSeen = !!rival && !(rival.amount.shown.piece.zones & ~shown.piece.zones & Zone.hidden);
  const runnerUp = isRivalSeen && rival.likelihood >= RUNNER_UP_SHARE * likelihood ? rival : undefined;
  // No label or class calls the amount a price, and it stands in a sentence about something else.
  if (
    signs.otherLabel &&
    !signs.namedPrice &&
    !signs.inPriceBox &&
    /\p{L}/u.test(shown.before) &&
    (/\p{L}{3}/u.test(shown.after) || amount.context.before.split(' ').length > LONGEST_LABEL)
  )
    return { ...best, certainty: 'guess', runnerUp };
  if (role === 'selling' && !signs.hidden && likelihood >= LIKELIHOOD.clear) return { ...best, certainty: 'clear' };
  // "$30/month" may be the price, or an instalment of a price that the page does not show, so it stays a guess.
  const isLoose = likelihood >= LIKELIHOOD.loose && shown.currencyRaw !== null && !signs.instalment;
  return { ...best, certainty: isLoose ? 'loose' : 'guess', runnerUp };
}
