/** A Markdown table that also reads well in a terminal. The first row is the header. */
export function formatTable(rows: string[][]): string {
  const [header = [], ...body] = rows;
  const widths = header.map((_, column) => Math.max(3, ...rows.map((row) => row[column]?.length ?? 0)));
  const line = (row: string[]) => `| ${widths.map((width, column) => (row[column] ?? '').padEnd(width)).join(' | ')} |`;
  return `${[header, widths.map((width) => '-'.repeat(width)), ...body].map(line).join('\n')}\n`;
}
