import type { DescribedProduct } from '../../model/candidate.js';
import type { Layout } from '../../page/layout/layout.js';
import { Zone } from '../../page/layout/zones.js';
import { cssPathOf } from '../../page/tree.js';
import { compareAmounts } from '../../values/money.js';
import { findWording, hasWording, type Topic } from '../../values/wording.js';
import type { Proposals } from '../proposals.js';
import { rankAmounts } from './price-ranking.js';
import type { RankedAmount } from './price-roles.js';

/** Scores from price-ranking.ts. A `guess` counts only where no source says otherwise; below it, the product shows no price. */
const SCORE = { credible: 5.5, proposed: 4.3, guess: 3.2, noted: 0.5 } as const;
/** A main price is clearly marked only if no other amount comes this close to it. */
const CLEAR_LEAD = 0.8;
/** In pieces of text: how far from the main price an amount can be and still describe it. */
const PRICE_BOX = 14;

/** Proposes the main price, and the amounts around it that can explain another source's figure. Gives the main price. */
export function proposePrices(
  proposals: Proposals,
  product: DescribedProduct,
  layout: Layout,
): RankedAmount | undefined {
  const ranked = rankAmounts(proposals.page, layout);
  const selling = ranked.filter(({ role }) => role === 'selling');
  const main =
    selling.find(({ score }) => score >= SCORE.guess) ??
    ranked.find(({ score, isRoleDoubtful, role }) => isRoleDoubtful && role !== 'regular' && score >= SCORE.credible);
  const locate = ({ shown }: RankedAmount): string => cssPathOf(shown.element);

  if (main) {
    const rival = selling.find(({ shown }) => shown.amount !== main.shown.amount);
    const isClear = main.score >= SCORE.credible && main.score - (rival?.score ?? 0) >= CLEAR_LEAD;
    const weak = !isClear || (main.shown.piece.zones & Zone.hidden) !== 0;
    const isInSentence = main.hasOtherLabel && main.score < SCORE.credible;
    const role =
      main.score >= SCORE.proposed && main.role === 'selling' && !isInSentence && (main.shown.currencyRaw || isClear)
        ? 'selling'
        : 'guess';
    proposals.addShownAmount(product, 'price', main.shown, locate(main), { weak: weak || role === 'guess', role });
    if (role === 'guess') proposals.add(product, 'currency', main.shown.currencyRaw, locate(main), { weak: true });
    if (main.isFrom) proposals.addShownAmount(product, 'lowPrice', main.shown, locate(main), { weak: true });
    proposals.add(product, 'taxIncluded', main.taxIncluded ?? taxNoteAfter(layout, main), locate(main));
  }
  const noted = new Set([`selling ${main?.shown.amount}`]);
  for (const amount of ranked) {
    const { role, shown } = amount;
    const isInBox = main !== undefined && Math.abs(layout.stepsBetween(main.shown.first, shown.first)) <= PRICE_BOX;
    if (amount === main || amount.score < SCORE.noted || noted.has(`${role} ${shown.amount}`)) continue;
    noted.add(`${role} ${shown.amount}`);
    const isAbove = isInBox && compareAmounts(shown.amount, main.shown.amount) > 0;
    const isSeen = !(shown.piece.zones & (Zone.hidden | Zone.related | Zone.dialog));
    if (role === 'regular' && isAbove && isSeen) {
      proposals.addShownAmount(product, 'regularPrice', shown, locate(amount), { weak: amount.isGuessedRegular });
    } else if (role === 'range' && isAbove) {
      proposals.addShownAmount(product, 'highPrice', shown, locate(amount), { weak: true });
    } else {
      const isExplained = role !== 'selling' && role !== 'regular' && isInBox;
      const isDoubtful =
        amount.isRoleDoubtful &&
        /^(member|unit|instalment|tier)$/.test(role) &&
        !hasWording(`${amount.context.before} ${amount.context.after}`, role === 'tier' ? 'quantity' : (role as Topic));
      proposals.addShownAmount(product, 'price', shown, locate(amount), {
        role: isExplained ? role : 'secondary',
        weak: !isSeen || !isInBox || isDoubtful,
      });
    }
  }
  return main;
}

/** A line such as "Tax included" a little below the price. */
function taxNoteAfter(layout: Layout, { shown }: RankedAmount): boolean | null {
  const nextAmount = layout.amounts.find(
    (other) => other.first > shown.last && !(other.piece.zones & Zone.struck) && other.amount !== shown.amount,
  );
  const end = Math.min(shown.last + 8, (nextAmount?.first ?? Infinity) - 1);
  for (const { text, zones } of layout.pieces.slice(shown.last + 1, end + 1)) {
    if (zones & Zone.hidden || text.length > 80) continue;
    if (findWording(text, 'taxExcluded')) return false;
    if (findWording(text, 'taxIncluded')) return true;
  }
  return null;
}
