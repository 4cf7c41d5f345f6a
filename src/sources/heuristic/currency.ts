import type { DescribedProduct } from '../../model/candidate.js';
import type { Layout } from '../../page/layout/layout.js';
import { Zone } from '../../page/layout/zones.js';
import { cssPathOf } from '../../page/tree.js';
import { currenciesOfSign } from '../../values/currency.js';
import type { Proposals } from '../proposals.js';

const LONGEST_NOTE = 120;

/** Settles a sign such as `$` from a note like "All prices are in CAD", when the page names only one of its currencies. */
export function proposeStatedCurrency(
  proposals: Proposals,
  product: DescribedProduct,
  layout: Layout,
  sign: string | null,
): void {
  const meanings = sign ? currenciesOfSign(sign) : [];
  if (meanings.length < 2) return;
  const code = new RegExp(`\\b(${meanings.join('|')})\\b`);
  const notes = layout.pieces.filter(({ text, zones, element }) => {
    const isUnchosen = zones & Zone.option && element.attribs.selected === undefined;
    return text.length <= LONGEST_NOTE && !isUnchosen && !(zones & (Zone.reviews | Zone.hidden)) && code.test(text);
  });
  const named = new Set(notes.map(({ text }) => code.exec(text)?.[0]));
  if (notes[0] && named.size === 1)
    proposals.add(product, 'currency', [...named][0], cssPathOf(notes[0].element), { weak: true });
}
