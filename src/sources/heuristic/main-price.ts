import { Zone } from '../../page/layout/zones.js';
import type { RankedAmount } from './price-roles.js';

/** Scores from price-ranking.ts. Below `guess`, the product is taken to show no price. */
const SCORE = { clear: 5.5, loose: 4.3, looseWhenBare: 3.8, guess: 3.2 } as const;
/** A main price is clearly marked only if no other amount comes this close to it. */
const CLEAR_LEAD = 0.8;
/** An amount whose other role rests on a class name or a nearby word may be the price after all, at this cost. */
const DOUBTFUL_ROLE_COST = 2.3;

export interface MainPrice {
  amount: RankedAmount;
  certainty: 'clear' | 'loose' | 'guess';
  /** Another amount that is almost as likely. */
  runnerUp?: RankedAmount;
}

export function chooseMainPrice(ranked: RankedAmount[]): MainPrice | undefined {
  const [best, ...others] = ranked
    .filter(
      ({ role, isRoleDoubtful }) =>
        role === 'selling' || (isRoleDoubtful && /^(shipping|saving|member|unit|instalment)$/.test(role)),
    )
    .map((amount) => ({ amount, score: amount.score - (amount.role === 'selling' ? 0 : DOUBTFUL_ROLE_COST) }))
    .sort((a, b) => b.score - a.score);
  if (!best || best.score < SCORE.guess) return chooseRate(ranked);
  const { amount, score } = best;
  const { shown, hasOtherLabel, role } = amount;
  const rival = others.find(
    ({ amount: other }) =>
      other.shown.amount !== shown.amount && !(other.shown.piece.zones & ~shown.piece.zones & Zone.hidden),
  );
  const isPlain = role === 'selling' && !(shown.piece.zones & Zone.hidden);
  const runnerUp = rival && score - rival.score < CLEAR_LEAD ? rival.amount : undefined;
  if (isPlain && score >= SCORE.clear && !runnerUp) return { amount, certainty: 'clear' };
  const isBare = role === 'selling' && `${shown.before}${shown.after}`.length <= 2;
  const isLoose =
    score >= (hasOtherLabel ? SCORE.clear : isBare ? SCORE.looseWhenBare : SCORE.loose) && shown.currencyRaw !== null;
  return { amount, certainty: isLoose ? 'loose' : 'guess', runnerUp };
}

/** Loose goods show only a price by weight or length. A monthly amount may be the price, or credit for one that is not shown. */
function chooseRate([best]: RankedAmount[]): MainPrice | undefined {
  if (!best || best.score < SCORE.clear + DOUBTFUL_ROLE_COST) return undefined;
  if (best.role === 'unit') return { amount: best, certainty: 'loose' };
  return best.role === 'instalment' ? { amount: best, certainty: 'guess' } : undefined;
}
