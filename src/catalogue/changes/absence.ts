import { withoutTracking } from '../../page/urls.js';
import type { ShopObservations } from '../state/journal.js';
import type { KnownProduct } from '../state/stored-shop.js';
import { isAccepted, type Observation, type ProductObservation } from './observation.js';
import { isSameProduct } from './same-product.js';

/** What became of a known product that the run did not find under its id. */
export type Absence =
  | { is: 'removed' }
  /** It counts as removed if the next run finds the same. */
  | { is: 'missed' }
  | { is: 'renamed'; id: string }
  | { is: 'unknown' };

export interface Circumstances {
  observations: ShopObservations;
  /** The page was asked for because a complete crawl did not meet it. */
  isRecheck: boolean;
  /** Some other product of the host loaded in this run. */
  isHostAlive: boolean;
  /** The host had many products and gave none, which looks more like a broken server than an emptied shop. */
  isHostDown: boolean;
  wasMissedBefore: boolean;
}

export function explainAbsence(product: KnownProduct, page: Observation, circumstances: Circumstances): Absence {
  const { observations, isRecheck, isHostAlive, isHostDown, wasMissedBefore } = circumstances;
  const onConfirmation: Absence = { is: wasMissedBefore ? 'removed' : 'missed' };
  const hasMoved = page.loadedUrl !== null && addressOf(page.loadedUrl) !== addressOf(product.loadedUrl);

  if (page.outcome === 'gone') return isHostDown ? onConfirmation : { is: 'removed' };
  if (page.outcome === 'notAProduct') {
    if (isRecheck && isHostAlive) return { is: 'removed' };
    // Shops send a deleted product's visitors to its category, but also everyone to a waiting room.
    return hasMoved && !isHostDown ? onConfirmation : { is: 'unknown' };
  }

  const successor = successorAt(page, observations);
  if (!successor || !isAccepted(successor.product)) return { is: 'unknown' };
  if (isSameProduct(product, successor.product)) return { is: 'renamed', id: successor.product.id };
  // Without a redirect, a duplicate only shows a wrong canonical link.
  return page.outcome === 'duplicate' && !hasMoved ? { is: 'unknown' } : { is: 'removed' };
}

function successorAt(page: Observation, observations: ShopObservations): ProductObservation | undefined {
  const landing = page.outcome === 'duplicate' && page.loadedUrl ? observations.at(page.loadedUrl) : undefined;
  const id = page.product?.id ?? page.duplicateOf ?? landing?.product?.id;
  return id ? observations.ofProduct(id) : undefined;
}

/** A move to `https` or `www.` leaves a page where it was. */
function addressOf(url: string): string {
  const { pathname, search } = withoutTracking(new URL(url));
  return pathname.replace(/\/$/, '') + search;
}
