import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { extractProduct } from '../../src/index.js';
import { RECORD_CSV, recordCsvFor } from '../../src/output/csv.js';
import { writeOutFile } from '../../src/output/out-file.js';
import { warePage, wares } from '../catalogue/wares.js';
import { emptyFolder } from '../helpers/folders.js';
import { jsonLines } from '../helpers/processes.js';

const { record } = extractProduct(warePage(wares(1)[0]), { url: 'https://shop.example/products/ash-shelf' });

async function written(name: string, records: object[]) {
  const path = join(emptyFolder(), 'new folder', name);
  await writeOutFile(path, records, RECORD_CSV);
  return readFileSync(path, 'utf8');
}

test('JSON Lines hold the records in order', async () => {
  const records = Array.from({ length: 50 }, (_, n) => ({ ...record, name: `Line\nbreak ${n}` }));
  expect(jsonLines(await written('out.jsonl', records))).toEqual(records);
});

test('CSV has a byte order mark, a column for every key, and readable lists', async () => {
  const edits = {
    name: 'Żółć, "quoted"',
    description: 'Two\nlines',
    breadcrumbs: ['Home', 'Shelves'],
    userData: { row: 7 },
  };
  const text = await written('OUT.CSV', [{ ...record, ...edits }]);
  expect(text).toMatch(/^\uFEFFname,price,currency,availability,url,.*\r\n/);
  const [row] = parse(text, { bom: true, columns: true });
  expect(Object.keys(row).sort()).toEqual(Object.keys(record).sort());
  expect(row).toMatchObject({
    ...edits,
    breadcrumbs: 'Home | Shelves',
    userData: '{"row":7}',
    price: '100.00',
    gtin: '',
    images: '',
  });
});

test('CSV without records still has its header', async () => {
  expect(parse(await written('out.csv', []), { bom: true })).toHaveLength(1);
});

test('no cell is a formula, whether commas or semicolons are taken to separate them', () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@＝;,"\t\r\n a1'), maxLength: 12 });
  fc.assert(
    fc.property(text, text, (name, crumb) => {
      const line = RECORD_CSV.line({ ...record, name, breadcrumbs: [crumb] });
      const [cells] = parse(line);
      expect(cells[0].replaceAll("'", '')).toBe(name);
      for (const cell of [...cells, ...line.split(/[;\r\n]/).map((piece) => piece.replace(/^"/, ''))]) {
        expect(cell).not.toMatch(/^\s*[=+\-@＝]/);
      }
    }),
    { seed: 6, numRuns: 1_000 },
  );
});

test('a cell is cut to what a spreadsheet holds', () => {
  const [cells] = parse(RECORD_CSV.line({ ...record, name: 'long '.repeat(10_000) }));
  expect(cells[0]).toHaveLength(32_767);
});

test('an unknown extension or an unwritable place is refused by name', async () => {
  const folder = emptyFolder();
  writeFileSync(join(folder, 'file'), '');
  await expect(writeOutFile(join(folder, 'out.xlsx'), [], RECORD_CSV)).rejects.toThrow(
    /out\.xlsx" must end in \.csv or \.jsonl/,
  );
  await expect(writeOutFile(join(folder, 'file', 'out.csv'), [], RECORD_CSV)).rejects.toThrow(
    /Cannot write .*out\.csv/,
  );
});

test('each key of userData and custom has a column, after those that programs read by position', async () => {
  const records = [
    { ...record, userData: JSON.parse('{"row":7,"__proto__":"x","a;=cmd":"=1"}') },
    { ...record, userData: { constructor: 'y' }, custom: { warranty: '2 years' } },
  ];
  const format = await recordCsvFor(records);
  const [header, first, second] = parse(format.header + records.map(format.line).join(''), { bom: true });
  expect([header[0], header[31], header[43]]).toEqual(['name', 'userData', 'conflicts']);
  expect([header, first, second].map((cells) => cells.slice(-5))).toEqual([
    ['userData.row', 'userData.__proto__', "userData.a;'=cmd", 'userData.constructor', 'custom.warranty'],
    ['7', 'x', "'=1", '', ''],
    ['', '', '', 'y', '2 years'],
  ]);
});
