import type { CDPSession, Page } from 'playwright';
import { WATCH_PAGE } from './in-page.js';
import type { PageNetwork } from './page-network.js';

/**
 * A browser tab in a context of its own. Opening one costs several times as much as loading a page, so it is reused,
 * and is wiped between pages so that no page can change the market of the next.
 */
export class Tab {
  /** Whether the latest page has begun to load. */
  isShowing = false;
  private network: PageNetwork | null = null;
  private session: CDPSession | undefined;

  constructor(readonly page: Page) {
    page.on('popup', (popup) => popup.close().catch(() => {}));
  }

  async show(url: URL, network: PageNetwork, cookies: (readonly [name: string, value: string])[]): Promise<void> {
    const { page } = this;
    this.isShowing = false;
    this.session ??= await this.intercept();
    // Scripts read the market from `document.cookie` too.
    if (cookies.length > 0)
      await page.context().addCookies(cookies.map(([name, value]) => ({ name, value, url: url.origin })));
    this.network = network;
    await page.goto(url.href, { waitUntil: 'commit', timeout: 0 });
    this.isShowing = true;
  }

  /** Leaves the page, and removes what it stored. `WATCH_PAGE` clears `sessionStorage` and `window.name`. */
  async wipe({ origin }: URL): Promise<void> {
    const { page, session } = this;
    this.network = null;
    // A cookie that a script sets as the page unloads can reach the browser's store after that has been cleared. So
    // scripts are stopped first, and reading the cookies waits for the writes that are on their way.
    await session?.send('Emulation.setScriptExecutionDisabled', { value: true });
    await session?.send('Runtime.evaluate', { expression: 'document.cookie' });
    await page.goto('about:blank', { waitUntil: 'commit' });
    await Promise.all([
      session?.send('Emulation.setScriptExecutionDisabled', { value: false }),
      page.context().clearCookies(),
      session?.send('Storage.clearDataForOrigin', { origin, storageTypes: 'local_storage,indexeddb,cache_storage' }),
    ]);
  }

  private async intercept(): Promise<CDPSession> {
    const session = await this.page.context().newCDPSession(this.page);
    session.on('Fetch.requestPaused', async (paused) => {
      const { requestId } = paused;
      const answer = await this.network?.answer(paused);
      // `Aborted` leaves the page as it is, where any other reason would show an error page.
      const sending = answer
        ? session.send('Fetch.fulfillRequest', { requestId, ...answer })
        : session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
      // It fails only when the page has gone meanwhile.
      await sending.catch(() => {});
    });
    await Promise.all([session.send('Fetch.enable'), this.page.addInitScript(WATCH_PAGE)]);
    return session;
  }
}
