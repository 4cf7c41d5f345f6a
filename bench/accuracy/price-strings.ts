import { parsePrice } from '../../src/values/price-text.js';
import { formatTable } from '../table.js';
import { matchesLabel } from './compare.js';
import { parseJson, readText } from './corpus.js';
import { formatShare } from './report.js';
import { share } from './score.js';

interface PriceString {
  text: string | null;
  currencyHint?: string | null;
  decimalSeparator?: string | null;
  amount: string | null;
  /** The sign as written, not a code. */
  currency: string | null;
}

/** Scores `parsePrice` on a file with one labelled price string a line. */
export function formatPriceStrings(file: string, showsMisses: boolean): string {
  const results = readText(file)
    .split(/\r\n?|\n/)
    .flatMap((line, index) => (line.trim() ? [parseJson(line, `${file}, line ${index + 1},`) as PriceString] : []))
    .map((row) => {
      const hints = {
        currencyHint: row.currencyHint ?? undefined,
        decimalSeparator: row.decimalSeparator ?? undefined,
      };
      const parsed = parsePrice(row.text ?? '', hints);
      const sign = (text: string | null) => text?.replace(/\.$/, '');
      return {
        row,
        parsed,
        isAmountRight: matchesLabel('price', parsed.amount, [row.amount]),
        isSignRight: sign(parsed.currencyRaw) === sign(row.currency),
      };
    });
  const misses = results
    .filter(({ isAmountRight, isSignRight }) => showsMisses && !(isAmountRight && isSignRight))
    .map(({ row, parsed, isAmountRight }) => {
      return `${isAmountRight ? 'sign' : 'amount'}: ${JSON.stringify(row)} gave ${JSON.stringify(parsed)}\n`;
    });
  const table = formatTable([
    ['', 'right'],
    ['amount', formatShare(share(results, ({ isAmountRight }) => isAmountRight))],
    ['sign as written', formatShare(share(results, ({ isSignRight }) => isSignRight))],
  ]);
  return misses.join('') + table;
}
