import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { emptyFolder, PROJECT } from '../helpers/folders.js';
import { testShop } from '../helpers/held-shop.js';
import { start } from '../helpers/processes.js';
import { HANDLED } from '../helpers/shop.js';

/** Runs the set-up on a machine whose only programs are `programs`, each of which just notes its arguments. */
async function setUp(programs: string[]) {
  const folder = emptyFolder();
  const calls = join(folder, 'calls');
  for (const name of programs)
    writeFileSync(join(folder, name), `#!/bin/sh\necho "$@" >> "${calls}"\n`, { mode: 0o755 });
  const mirror = await testShop(() => HANDLED);
  const env = {
    PATH: folder,
    SHELFVOTE_BROWSER: '',
    PLAYWRIGHT_BROWSERS_PATH: folder,
    PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD: '',
    PLAYWRIGHT_DOWNLOAD_HOST: mirror.origin,
    PLAYWRIGHT_CHROMIUM_DOWNLOAD_HOST: mirror.origin,
    PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT: '200',
  };
  const ended = await start(process.execPath, [join(PROJECT, 'scripts/set-up.mjs'), '--browser'], { env }).ended;
  return {
    ...ended,
    triedDownload: mirror.log.length > 0,
    calls: existsSync(calls) ? readFileSync(calls, 'utf8') : '',
  };
}

test('the set-up leaves a machine that has a browser alone', async () => {
  expect(await setUp(['chromium', 'apt-get'])).toMatchObject({ code: 0, stderr: '', triedDownload: false, calls: '' });
});

test("a download that stalls gives way to Debian's package for root, and to advice for others", async () => {
  const { code, stderr, triedDownload, calls } = await setUp(['apt-get']);
  expect([code, triedDownload], stderr).toEqual([0, true]);
  if (process.getuid() === 0) expect(calls).toMatch(/^install .* chromium$/m);
  else expect(stderr).toContain('No browser could be installed');
});
