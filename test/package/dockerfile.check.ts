import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { serveDemoShop } from '../../scripts/demo-shop.mjs';
import { emptyFolder } from '../helpers/folders.js';
import { storedRows } from '../helpers/processes.js';
import { sh } from './shell.js';

const shop = await serveDemoShop();
afterAll(() => shop.close());

test("the Dockerfile's steps, replayed in clean folders, give an actor that runs", async () => {
  const context = emptyFolder();
  for (const [, path] of readFileSync('.dockerignore', 'utf8').matchAll(/^!(.+)/gm))
    cpSync(path, join(context, path), { recursive: true });
  const stages: string[] = [];
  let command = '';
  for (const [, instruction, rest] of readFileSync('Dockerfile', 'utf8').matchAll(/^([A-Z]+) (.*)/gm)) {
    if (instruction === 'FROM') stages.push(emptyFolder());
    if (instruction === 'CMD') command = JSON.parse(rest).join(' ');
    // The image starts with an empty download cache, but here the machine's own saves a minute.
    if (instruction === 'RUN') await sh(rest.replace(/ --cache \S+/, ''), stages.at(-1), { NODE_ENV: 'production' });
    if (instruction !== 'COPY') continue;
    const paths = rest
      .replaceAll('/home/myuser/', '')
      .split(' ')
      .filter((word) => !word.startsWith('--'));
    const target = paths.pop();
    for (const path of paths) {
      const from = join(rest.includes('--from') ? stages[0] : context, path);
      cpSync(from, join(stages.at(-1), target, target.endsWith('/') ? path : ''), { recursive: true });
    }
  }

  const image = stages.at(-1);
  expect(readdirSync(join(image, 'node_modules'))).not.toContain('vitest');
  await sh('mkdir -p storage/key_value_stores/default', image);
  const input = { startUrls: [`${shop.origin}/`], mode: 'catalogue', maxRequestsPerMinutePerHost: 0 };
  writeFileSync(join(image, 'storage/key_value_stores/default/INPUT.json'), JSON.stringify(input));
  await sh(command, image);
  // The grinder's markup is out of date, and its card on the home page settles it at 74.00.
  const prices = storedRows(join(image, 'storage'), 'default').map(({ price }) => price);
  expect(prices.sort()).toEqual(['24.00', '27.50', '32.00', '49.90', '74.00']);
  const platformRun = readdirSync(join(image, 'dist/chunks')).find((name) => name.startsWith('platform-run'));
  await sh(`node --input-type=module -e "await import('./dist/chunks/${platformRun}')"`, image);
});
