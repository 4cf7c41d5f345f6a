import type { Explanation } from '../model/evidence.js';
import { FIELDS } from '../model/fields.js';
import { printable, tableLines } from '../terminal/terminal-text.js';

const WIDEST_VALUE = 28;

/** The candidates of a page for a person to read: a table for each field, and under each row where it was found. */
export function explanationText({ candidates, notes }: Explanation): string {
  const sections = FIELDS.flatMap((field) => {
    const own = candidates.filter((candidate) => candidate.field === field);
    const rows = tableLines(
      own.map(({ verdict, value, source, score }) => [verdict, shortened(String(value)), source, score.toFixed(2)]),
    );
    const lines = own.flatMap(({ why, location }, index) => [`  ${rows[index]}  ${why}`, `      at ${location}`]);
    return own.length > 0 ? ['', field, ...lines] : [];
  });
  return [...sections, ...notes.map((note) => `Note: ${note}`)].map((line) => `${printable(line)}\n`).join('');
}

function shortened(text: string): string {
  return text.length > WIDEST_VALUE ? `${text.slice(0, WIDEST_VALUE - 1)}…` : text;
}
