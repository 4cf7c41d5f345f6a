import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** Playwright tries five times, so this bounds a download that never starts at about 20 seconds. */
const CONNECTION_TIMEOUT_MILLIS = '4000';

function run(command, args, env = {}) {
  return spawnSync(command, args, { stdio: ['ignore', 2, 2], env: { ...process.env, ...env } }).status === 0;
}

function canUseApt() {
  return process.getuid?.() === 0 && spawnSync('apt-get', ['--version']).status === 0;
}

async function hasBrowser() {
  const { findBrowser } = await import('../build/crawl/browser/find-browser.js');
  return 'path' in (await findBrowser());
}

function downloadFromPlaywright() {
  if (process.env.PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD) return false;
  console.error("Setting up: downloading Playwright's Chromium");
  const cli = join(dirname(createRequire(import.meta.url).resolve('playwright/package.json')), 'cli.js');
  const env = {
    PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT:
      process.env.PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT ?? CONNECTION_TIMEOUT_MILLIS,
  };
  if (!run(process.execPath, [cli, 'install', 'chromium'], env)) return false;
  // A bare server lacks the libraries that the download links to.
  return !canUseApt() || run(process.execPath, [cli, 'install-deps', 'chromium']);
}

function installFromDebian() {
  if (!canUseApt()) return false;
  console.error("Setting up: installing Debian's chromium");
  run('apt-get', ['update', '-qq']);
  return run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium'], {
    DEBIAN_FRONTEND: 'noninteractive',
  });
}

/** A browser that is already installed, else Playwright's download, else Debian's package when running as root. */
export async function installBrowser() {
  if ((await hasBrowser()) || downloadFromPlaywright() || installFromDebian()) return;
  console.error(
    'No browser could be installed, so pages that need JavaScript will fail. ' +
      'Install Chromium or Chrome, or run "npx playwright install chromium" once you are online.',
  );
}
