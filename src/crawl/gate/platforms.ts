import type { HttpResponse } from '../net/http-client.js';
import { Throttle } from './throttle.js';

/** Platforms that count a client's requests over all the shops that they host, and how their answers show it. */
const PLATFORMS: Record<string, (response: HttpResponse) => boolean> = {
  shopify: ({ url, status, headers }) =>
    status === 430 ||
    url.hostname.endsWith('.myshopify.com') ||
    /shopify/i.test(String(headers['powered-by'] ?? headers['x-powered-by'] ?? '')) ||
    Object.keys(headers).some((name) => /^(x-shopid$|x-sorting-hat-|(x-)?shopify-)/.test(name)) ||
    (headers['set-cookie'] ?? []).some((cookie) => cookie.startsWith('_shopify_')),
};

/** The throttle that all the hosts of a platform share. */
export class PlatformThrottles {
  private readonly platforms = Object.values(PLATFORMS).map((isBehind) => ({ isBehind, throttle: new Throttle() }));

  behind(response: HttpResponse): Throttle | undefined {
    return this.platforms.find(({ isBehind }) => isBehind(response))?.throttle;
  }
}
