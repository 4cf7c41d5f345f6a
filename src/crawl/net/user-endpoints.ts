import { setTimeout as sleep } from 'node:timers/promises';
import { parseSettings, type Settings } from '../../config/input.js';
import { InputError } from '../../config/input-error.js';
import { messageOf } from '../../model/error-message.js';
import { MEGABYTE } from '../../model/limits.js';
import type { PostWebhook } from '../../pricing/notify/deliver.js';
import { retryAfterMillis } from '../gate/retry-after.js';
import type { CrawlHost } from '../run/crawl-host.js';
import { redactorFor, withoutQuery } from '../run/secrets.js';
import { HttpClient } from './http-client.js';
import { LoadError } from './load-error.js';
import { sendFollowing } from './redirects.js';

type Resolving = Pick<CrawlHost, 'resolveHost'>;

const LARGEST_LIST_BYTES = 100 * MEGABYTE;
const LARGEST_RECEIPT_BYTES = 64 * 1024;
const FIRST_RETRY_MILLIS = 1_000;

/** Posts behind the address guard. A receiver is no shop, so it gets no proxy, signature or site config's header. */
export function webhookPoster(settings: Settings, { resolveHost }: Resolving): PostWebhook {
  return async ({ url, id, body, timeoutMillis }) => {
    const bare = parseSettings({ userAgent: settings.userAgent, requestTimeoutSecs: timeoutMillis / 1000 });
    const client = new HttpClient(bare, [url], { resolveHost });
    try {
      const { status, headers } = await client.send({
        url: new URL(url),
        method: 'POST',
        headers: { accept: '*/*', 'content-type': 'application/json; charset=utf-8', 'idempotency-key': id },
        payload: Buffer.from(body),
        limit: { bytes: LARGEST_RECEIPT_BYTES },
        skipBody: () => true,
      });
      return { status, retryAfterMillis: retryAfterMillis(headers) };
    } catch (error) {
      const failure = withoutAddress(messageOf(error), new URL(url));
      return { failure, isFinal: error instanceof LoadError && !error.isTemporary };
    } finally {
      client.close();
    }
  };
}

/** Hides a webhook's URL in a message. The host is hidden too, since some services put the secret in it. */
function withoutAddress(message: string, { href, pathname, search, hostname }: URL): string {
  const parts = [href, pathname + search, hostname].filter((part) => part !== '/');
  return parts.reduce((shown, part) => shown.replaceAll(part, '***'), message);
}

/** Downloads `ownProductsUrl`, without a proxy. A site config for its host can add an `Authorization` header. */
export async function downloadOwnList(url: string, settings: Settings, { resolveHost }: Resolving): Promise<Buffer> {
  const client = new HttpClient({ ...settings, proxyConfiguration: undefined }, [url], { resolveHost });
  const fail = (why: string): string =>
    `ownProductsUrl: ${withoutQuery(url)} could not be loaded. ${redactorFor(settings)(why)}`;
  try {
    for (let retries = 0; ; retries++) {
      const answer = await sendFollowing(client, { url: new URL(url), limit: { bytes: LARGEST_LIST_BYTES } }).catch(
        (error: unknown) => (error instanceof LoadError ? error : Promise.reject(error)),
      );
      if (!(answer instanceof LoadError) && answer.status === 200) return answer.body;
      const why = answer instanceof LoadError ? answer.message : `It answered HTTP ${answer.status}.`;
      const isTemporary =
        answer instanceof LoadError ? answer.isTemporary : answer.status >= 500 || answer.status === 429;
      if (!isTemporary) throw new InputError(fail(why));
      if (retries >= settings.maxRequestRetries) throw new Error(fail(why));
      await sleep(FIRST_RETRY_MILLIS * 2 ** retries);
    }
  } finally {
    client.close();
  }
}
