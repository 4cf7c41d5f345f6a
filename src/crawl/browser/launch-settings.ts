import type { Input } from '../../config/input.js';
import type { BrowserSettings } from '../crawlee/browser-crawler.js';
import { memoryAtHand } from '../reading/thread-count.js';
import type { BrowserFolder } from './browser-folder.js';

const MOST_TABS = 8;
const MEGABYTES_PER_TAB = 512;
const VIEWPORT = { width: 1366, height: 900 };
const OPERATION_TIMEOUT_SECS = 60;

/** The browser reaches nothing by itself: `PageNetwork` answers its requests, and all else fails to resolve. */
const OFFLINE_ARGS = [
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-quic',
  '--blink-settings=imagesEnabled=false',
];

export function launchSettings({ userAgent }: Input, executablePath: string, folder: BrowserFolder): BrowserSettings {
  const launchOptions = {
    executablePath,
    headless: true,
    artifactsDir: folder.path,
    env: { ...process.env, TMPDIR: folder.path },
    // Crawlee appends to the list that it is given.
    args: [...OFFLINE_ARGS],
    serviceWorkers: 'block' as const,
    acceptDownloads: false,
    viewport: { ...VIEWPORT },
    // Playwright's handlers would exit the process.
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  };
  return {
    launchContext: { launchOptions, userAgent, useIncognitoPages: true },
    browserPoolOptions: { useFingerprints: false, operationTimeoutSecs: OPERATION_TIMEOUT_SECS },
    onLaunch: (browser) => folder.noteProfileOf(browser).catch(() => {}),
  };
}

export function tabsAtOnce({ maxConcurrency }: Input): number {
  const { megabytes } = memoryAtHand();
  return Math.max(1, Math.min(maxConcurrency, MOST_TABS, Math.floor(megabytes / MEGABYTES_PER_TAB)));
}
