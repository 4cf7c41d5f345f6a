import type { ViewContext } from './browser/view.js';

const ROWS_PER_PIECE = 1_000;

/** The page's `PageData` as JSON. It is made in pieces, since 100,000 rows as one string would be copied several times. */
export function scriptData(context: ViewContext, tables: { id: string; rows: readonly object[] }[]): Buffer[] {
  const pieces = [Buffer.from(`{"context":${scriptJson(context)},"tables":{`)];
  tables.forEach(({ id, rows }, place) => {
    pieces.push(
      Buffer.from(`${place > 0 ? ',' : ''}"${id}":{"keys":${scriptJson(Object.keys(rows[0] ?? {}))},"values":[`),
    );
    for (let start = 0; start < rows.length; start += ROWS_PER_PIECE) {
      const values = rows.slice(start, start + ROWS_PER_PIECE).map((row) => scriptJson(Object.values(row)));
      pieces.push(Buffer.from(`${start > 0 ? ',' : ''}${values.join()}`));
    }
    pieces.push(Buffer.from(']}'));
  });
  return [...pieces, Buffer.from('}}')];
}

/** JSON that is safe inside a script element, which only `<` can end. */
function scriptJson(value: unknown): string {
  return JSON.stringify(value).replaceAll('<', '\\u003c');
}
