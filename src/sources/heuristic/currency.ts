import type { Element } from 'domhandler';
import type { DescribedProduct } from '../../model/candidate.js';
import type { Layout } from '../../page/layout/layout.js';
import { Zone } from '../../page/layout/zones.js';
import { elementsNamed, type Page } from '../../page/page.js';
import { closest, cssPathOf } from '../../page/tree.js';
import { currenciesOfSign } from '../../values/currency.js';
import type { Proposals } from '../proposals.js';

const LONGEST_NOTE = 120;

/**
 * Resolves a sign such as `$` from a note like "All prices are in CAD", if the page names only one currency that uses
 * the sign.
 */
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
  const stated = [
    ...notes,
    ...findCurrencyFields(proposals.page, layout).filter(({ text }) => meanings.includes(text)),
  ];
  const named = new Set(stated.map(({ text }) => code.exec(text)?.[0]));
  if (stated[0] && named.size === 1)
    proposals.add(product, 'currency', [...named][0], cssPathOf(stated[0].element), { weak: true });
}

/** The currency that forms send, or that an element around the buy button carries. */
function findCurrencyFields(page: Page, layout: Layout): { text: string; element: Element }[] {
  const fields = elementsNamed(page, 'input')
    .filter(({ attribs }) => attribs.type === 'hidden' && /^currency(_?code)?$/i.test(attribs.name ?? ''))
    .map((element) => ({ text: element.attribs.value ?? '', element }));
  const start = layout.buttons[0]?.element ?? layout.heading;
  const element = start && closest(start, ({ attribs }) => attribs['data-currency'] !== undefined);
  return element ? [...fields, { text: element.attribs['data-currency'] ?? '', element }] : fields;
}
