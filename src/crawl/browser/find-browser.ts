import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const PATH_NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome-stable',
  'google-chrome',
  'chrome',
  'microsoft-edge',
];
const SETTINGS = ['SHELFVOTE_BROWSER', 'APIFY_DEFAULT_BROWSER_PATH', 'APIFY_CHROME_EXECUTABLE_PATH'];
const HOW_TO_INSTALL =
  'Install one with "npx playwright install chromium" or your system\'s chromium package, or name one in "browserPath".';

/** Looks for a Chromium by setting, then for Playwright's own, then on the PATH. */
export async function findBrowser(browserPath?: string): Promise<{ path: string } | { problem: string }> {
  const setting = browserPath ?? SETTINGS.map((name) => process.env[name]).find(Boolean);
  if (setting) {
    const path = isProgram(setting) ? setting : onPath(setting);
    return path ? { path } : { problem: `There is no browser at ${JSON.stringify(setting)}. ${HOW_TO_INSTALL}` };
  }
  const own = (await import('playwright')).chromium.executablePath();
  const path = isProgram(own) ? own : PATH_NAMES.map(onPath).find(Boolean);
  return path ? { path } : { problem: `No browser was found. ${HOW_TO_INSTALL}` };
}

function onPath(name: string): string | undefined {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, file)).find(isProgram);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
