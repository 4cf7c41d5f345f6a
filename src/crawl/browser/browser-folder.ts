import { lstat, mkdtemp, readdir, readFile, rm, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Browser } from 'playwright';
import { stateOfProcess, thisProcess } from '../../catalogue/state/process-identity.js';

/** Short, since Chromium puts a socket in it and a socket's path is limited to about 100 characters. */
const PREFIX = 'shelfvote-tabs-';
const OWNER_FILE = 'owner.json';
const PROFILE_NAME = /^playwright_\w+_profile-\w+$/;
const TOUCH_MILLIS = 3_600_000;
/**
 * We cannot tell whether a process in another container still runs, so its folder is kept until it has been untouched
 * for this long.
 */
const UNUSED_MILLIS = 24 * TOUCH_MILLIS;

/**
 * A temporary folder for a run's browsers. It records its process, so that a later run can delete it if that was
 * killed.
 */
export class BrowserFolder {
  private readonly toucher: NodeJS.Timeout;

  private constructor(readonly path: string) {
    this.toucher = setInterval(() => utimes(path, new Date(), new Date()).catch(() => {}), TOUCH_MILLIS).unref();
  }

  static async create(): Promise<BrowserFolder> {
    const path = await mkdtemp(join(tmpdir(), PREFIX));
    await writeFile(join(path, OWNER_FILE), JSON.stringify(thisProcess()));
    return new BrowserFolder(path);
  }

  /** Playwright chooses where a browser's profile goes, so the folder keeps an empty file with the profile's name. */
  async noteProfileOf(browser: Browser): Promise<void> {
    const session = await browser.newBrowserCDPSession();
    const { commandLine } = await session.send('SystemInfo.getInfo');
    await session.detach();
    const name = /playwright_\w+_profile-\w+/.exec(commandLine)?.[0];
    if (name) await writeFile(join(this.path, name), '');
  }

  async remove(): Promise<void> {
    clearInterval(this.toucher);
    await removeWithProfiles(this.path).catch(() => {});
  }
}

/** Removes the browser folders of this user's killed runs. What cannot be read or removed is left for the next run. */
export async function sweepBrowserFolders(): Promise<void> {
  for (const name of await readdir(tmpdir()).catch(() => [])) {
    if (!name.startsWith(PREFIX)) continue;
    const path = join(tmpdir(), name);
    if (await isAbandoned(path).catch(() => false)) await removeWithProfiles(path).catch(() => {});
  }
}

async function isAbandoned(path: string): Promise<boolean> {
  const folder = await lstat(path);
  if (!folder.isDirectory() || folder.uid !== (process.getuid?.() ?? folder.uid)) return false;
  const state = await readFile(join(path, OWNER_FILE), 'utf8')
    .then((owner) => stateOfProcess(JSON.parse(owner)))
    .catch(() => 'unknown');
  return state === 'ended' || (state === 'unknown' && Date.now() - folder.mtimeMs > UNUSED_MILLIS);
}

async function removeWithProfiles(path: string): Promise<void> {
  const profiles = (await readdir(path)).filter((name) => PROFILE_NAME.test(name));
  for (const name of [...profiles, basename(path)]) {
    await rm(join(tmpdir(), name), { recursive: true, force: true, maxRetries: 2 });
  }
}
