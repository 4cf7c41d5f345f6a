// Runs the examples of the README and the docs. A code fence's words after the language say what the example is:
//   json input | settings | site-config | record   checked as that; other JSON must parse
//   sh run | js run                                run, with https://shop.example served by the demo shop
//   file=NAME                                      written to the page's folder for the examples below it
//   text output                                    lines that the example above it must have printed
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { serveDemoShop } from '../../scripts/demo-shop.mjs';
import { parseInput, parseSettings } from '../../src/config/input.js';
import { parseInputJson } from '../../src/config/input-json.js';
import { extractProduct } from '../../src/index.js';
import { emptyFolder, PROJECT } from '../helpers/folders.js';
import { shelfvote, start } from '../helpers/processes.js';

const pages = ['README.md', ...readdirSync('docs').flatMap((file) => (file.endsWith('.md') ? [`docs/${file}`] : []))];
const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));
const { record } = extractProduct(readFileSync('fixtures/demo-shop/products/kettle.html'), {
  url: 'https://shop.example/products/kettle',
});
const shop = await serveDemoShop();
afterAll(() => shop.close());

const FENCE = /^( *)```(\w*)(.*)\n([\s\S]*?)^\1```$/gm;
const JSON_CHECKS = {
  input: parseInput,
  settings: parseSettings,
  'site-config': (config) => parseSettings({ siteConfigs: [config] }),
  record: (shown) => expect(Object.keys(record)).toEqual(expect.arrayContaining(Object.keys(shown))),
};

const helps = new Map();
function helpOf(command) {
  if (!helps.has(command)) helps.set(command, shelfvote([command, '--help']));
  return helps.get(command);
}

function installedFolder() {
  const folder = emptyFolder();
  const bin = join(PROJECT, 'dist/cli/bin.js');
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  symlinkSync(PROJECT, join(folder, 'node_modules/shelfvote'));
  symlinkSync(bin, join(folder, 'node_modules/.bin/shelfvote'));
  symlinkSync(resolve('fixtures'), join(folder, 'fixtures'));
  return folder;
}

const onLoopback = (text) =>
  text.replace(/https:\/\/(?:www\.)?shop\.example/g, shop.origin).replaceAll('"shop.example"', '"127.0.0.1"');

async function run(language, code, cwd) {
  const env = { PATH: join(cwd, 'node_modules/.bin') + delimiter + process.env.PATH, npm_config_offline: 'true' };
  const [command, ...args] =
    language === 'js' ? [process.execPath, '--input-type=module', '-e'] : ['bash', '-euo', 'pipefail', '-c'];
  const { code: exitCode, stdout, stderr } = await start(command, [...args, onLoopback(code)], { cwd, env }).ended;
  expect(exitCode, `${code}\n${stderr}`).toBe(0);
  return stdout + stderr;
}

describe.each(pages)('%s', (page) => {
  const text = readFileSync(page, 'utf8');
  const blocks = [...text.matchAll(FENCE)].map(([, , language, words, code]) => ({
    language,
    words: words.trim().split(' '),
    code,
  }));

  test('has examples that work', async () => {
    const folder = installedFolder();
    let printed = '';
    for (const { language, words, code } of blocks) {
      const [kind] = words;
      const file = words.find((word) => word.startsWith('file='))?.slice('file='.length);
      if (file) writeFileSync(join(folder, file), onLoopback(code));
      if (language === 'json') {
        const value = parseInputJson(Buffer.from(code), `${page}: ${code}`);
        JSON_CHECKS[kind]?.(value);
      }
      if (kind === 'run') printed = await run(language, code, folder);
      if (kind !== 'output') continue;
      for (const line of onLoopback(code).trim().split('\n')) expect(printed).toContain(line.trim());
    }
  });

  test('names only commands, flags and scripts that exist', async () => {
    for (const [, script] of text.matchAll(/npm run (?:-s |--silent )?([\w:-]+)/g))
      expect(Object.keys(scripts)).toContain(script);
    for (const [line, command] of text
      .replaceAll('\\\n', '')
      .matchAll(/shelfvote (extract|crawl|replay|serve|changes|history)\b[^`\n|&;]*/g)) {
      for (const flag of line.match(/--[a-z-]+/g) ?? []) expect((await helpOf(command)).stdout).toContain(`${flag} `);
    }
  });

  test('links to files that exist', () => {
    const links = [...text.replace(FENCE, '').matchAll(/\]\((?!https?:|#)([^)#\s]+)/g)].map(([, path]) => path);
    expect(links.filter((path) => !existsSync(join(dirname(page), path)))).toEqual([]);
  });
});

test('docs/input.md has every key of the input and of a site config', () => {
  const { properties } = JSON.parse(readFileSync('.actor/input_schema.json', 'utf8'));
  const text = readFileSync('docs/input.md', 'utf8');
  const keys = Object.keys({ ...properties, ...properties.siteConfigs.items.properties });
  expect(keys.filter((key) => !text.includes(`\`${key}\``))).toEqual([]);
});
