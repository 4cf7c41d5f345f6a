import { shopOf } from '../../identity/shop.js';
import type { FeedLocation } from '../../model/product-summary.js';
import type { Page } from '../../page/page.js';
import type { FeedPlatform } from './feed-platform.js';
import { shopify } from './shopify.js';
import { woocommerce } from './woocommerce.js';

/** A new platform is a file in this folder and an entry here. */
const PLATFORMS: FeedPlatform[] = [shopify, woocommerce];

/** The feed of the page's platform, if it has one. A feed on another shop is ignored, whatever the page says. */
export function locateFeed(page: Page): FeedLocation | null {
  for (const platform of PLATFORMS) {
    const location = platform.locate(page);
    if (location && shopOf(new URL(location.root)) === shopOf(page.url))
      return { ...location, platform: platform.name };
  }
  return null;
}

export function platformOf({ platform }: FeedLocation): FeedPlatform {
  return PLATFORMS.find(({ name }) => name === platform) as FeedPlatform;
}
