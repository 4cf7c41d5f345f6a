import { cpSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { serveDemoShop } from '../../scripts/demo-shop.mjs';
import { emptyFolder } from '../helpers/folders.js';
import { jsonLines } from '../helpers/processes.js';
import { sh } from './shell.js';

const shop = await serveDemoShop();
afterAll(() => shop.close());

function checkout() {
  const folder = emptyFolder();
  const files = ['package.json', 'package-lock.json', '.npmrc', '.gitignore', 'tsconfig.json', 'LICENSE'];
  for (const path of [...files, 'src', 'scripts']) {
    cpSync(path, join(folder, path), { recursive: true });
  }
  return folder;
}

async function packed() {
  const folder = checkout();
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  await sh('npm pack', folder);
  return join(
    folder,
    readdirSync(folder).find((file) => file.endsWith('.tgz')),
  );
}

async function committed() {
  const folder = checkout();
  await sh('git init -q && git add . && git -c user.name=test -c user.email=test@shop.example commit -qm Test', folder);
  return `git+file://${folder}`;
}

const PROGRAM = `
import { type Extraction, extractProduct, type ProductRecord, parsePrice } from 'shelfvote';
import { crawlProducts } from 'shelfvote/crawl';

const url = '${shop.origin}/products/kettle';
const extraction: Extraction = extractProduct(await (await fetch(url)).text(), { url });
const records: ProductRecord[] = extraction.status === 'accepted' ? [extraction.record] : [];
let accepted = 0;
for (const page of ['teapot', 'scale']) {
  const summary = await crawlProducts(
    { startUrls: ['${shop.origin}/products/' + page] },
    { onResult: (result) => result.status === 'accepted' && records.push(result.record) },
  );
  accepted += summary.outcomes.accepted;
}
console.log(JSON.stringify([records.map(({ price }) => price), accepted, parsePrice('1 299,00 zł').currency]));

// @ts-expect-error The options are typed, and not merely any.
export const mistyped = () => extractProduct('', { url, variants: 'all' });
`;

test.concurrent.each([
  ['npm pack', packed],
  ['a git URL', committed],
])('installed from %s, the commands, both exports and their types work', async (_, source) => {
  const folder = emptyFolder();
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  await sh(`npm install ${await source()}`, folder);
  expect((await sh('npm ls @crawlee/core --all --parseable', folder)).trim().split('\n')).toHaveLength(1);

  const kettle = resolve('fixtures/demo-shop/products/kettle.html');
  expect(jsonLines(await sh(`npx --no shelfvote extract "${kettle}"`, folder))).toMatchObject([
    { record: { price: '49.90' } },
  ]);
  expect(jsonLines(await sh(`npx --no shelfvote crawl ${shop.origin}/products/apron`, folder))).toMatchObject([
    { price: '24.00' },
  ]);

  writeFileSync(join(folder, 'program.ts'), PROGRAM);
  await sh(`"${resolve('node_modules/.bin/tsc')}" --strict --module nodenext --target es2023 program.ts`, folder);
  expect(JSON.parse(await sh('node program.js', folder))).toEqual([['49.90', '32.00', '27.50'], 2, 'PLN']);
});
