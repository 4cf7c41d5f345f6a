import { wordOverlap } from '../../identity/names.js';
import { isSamePage, pageKeyOf } from '../../identity/same-page.js';
import { isSameProduct, slugOf } from '../../identity/same-product.js';
import { comparableText, wordsOf } from '../../values/text.js';
import type { ShopObservations } from '../state/journal.js';
import { marketAt } from '../state/known-shops.js';
import { hasBeenAccepted, type KnownProduct } from '../state/stored-shop.js';
import { isAccepted, type Observation, type ProductObservation } from './observation.js';

/**
 * The word overlap at which a title names a product. It is low, since a title adds the shop's name and may cut the
 * product's short.
 */
const TITLE_OVERLAP = 0.5;

/** What a product's URL gave in place of the product. */
export type AbsenceKind =
  /** 404, 410 or a "not found" page. */
  | 'gone'
  /** No product, and a complete crawl found no link to it either. */
  | 'unlisted'
  /** Another product. */
  | 'replaced'
  /** A redirect to a page without a product. */
  | 'redirected'
  /** A page at the same address that does not name the product. */
  | 'blank'
  /** A product in another language, country or currency. */
  | 'other-market'
  /** No answer, or a server error. */
  | 'unreachable';

export interface Absence {
  is: 'absent';
  kind: AbsenceKind;
  /** A key for the page at which the request ended, so that products which redirect to one page can be counted. */
  ending: string;
  page?: Observation;
  /** The product that was there instead. */
  landing?: ProductObservation;
}

/** What a run found out about a known product. */
export type Finding =
  | { is: 'present' }
  /** A later run has looked at it, or this run recorded it through a start URL of another shop. */
  | { is: 'settled-elsewhere' }
  | { is: 'unvisited' }
  /** The run asked for it, and the answer shows neither that it exists nor that it is gone. */
  | { is: 'unread'; page?: Observation }
  /** It has another id now. */
  | { is: 'moved'; to: ProductObservation }
  | Absence;

export interface RunView {
  observations: ShopObservations;
  /** The URLs that were asked for because the crawl did not meet them. */
  rechecks: ReadonlySet<string>;
  /** The page that shows the product under another id, at whatever address. */
  successorOf(product: KnownProduct): ProductObservation | undefined;
  /** Whether the run should have reached the product, but failures at the shop kept the crawl incomplete. */
  wasOutOfReach(product: KnownProduct): boolean;
}

export function findingOn(product: KnownProduct, run: RunView): Finding {
  const underItsId = run.observations.ofProduct(product.id);
  const page = underItsId ?? run.observations.at(product.url);
  if (page && page.at < product.checkedAt) return { is: 'settled-elsewhere' };
  if (underItsId && isPresent(product, underItsId)) return { is: 'present' };

  const landing = underItsId ?? (page && landingOf(page, run.observations));
  if (landing && isInOtherMarket(product, landing)) {
    return { is: 'absent', kind: 'other-market', ending: marketAt(landing.loadedUrl), page, landing };
  }
  const isLandingSame = landing && isAccepted(landing.product) && isSameProduct(product, landing.product);
  const successor = isLandingSame ? landing : run.successorOf(product);
  if (successor) return { is: 'moved', to: successor };
  if (page) return findingAt(page, product, landing, run);

  if (!run.wasOutOfReach(product)) return { is: 'unvisited' };
  return run.observations.at(product.inputUrl)?.outcome === 'failed' ? unreachable() : { is: 'unread' };
}

/** Whether a page in another market shows this product, though its name may be translated. */
export function isSameInOtherMarket(product: KnownProduct, { product: seen, loadedUrl }: ProductObservation): boolean {
  return isSameProduct(product, seen) || slugOf(new URL(product.loadedUrl)) === slugOf(new URL(loadedUrl));
}

function isPresent(product: KnownProduct, page: ProductObservation): boolean {
  if (!hasBeenAccepted(product)) return true;
  return !isInOtherMarket(product, page) && (!isAccepted(page.product) || isSameProduct(product, page.product));
}

/** A redirect back to the start URL's own market is accepted at once, since that is the market the user asked for. */
function isInOtherMarket(product: KnownProduct, { loadedUrl, inputUrl }: ProductObservation): boolean {
  if (loadedUrl === product.loadedUrl) return false;
  const market = marketAt(loadedUrl);
  return market !== marketAt(product.loadedUrl) && market !== marketAt(inputUrl);
}

function findingAt(
  page: Observation,
  product: KnownProduct,
  landing: ProductObservation | undefined,
  { rechecks }: RunView,
): Finding {
  const absent = (kind: AbsenceKind, ending: string): Absence => ({ is: 'absent', kind, ending, page, landing });
  const loadedUrl = new URL(page.loadedUrl ?? product.loadedUrl);
  const wasRedirected = !isSamePage(loadedUrl, new URL(product.loadedUrl));
  // The query is left out, since a consent page or a waiting room puts each product's return address there.
  const redirectTarget = pageKeyOf(loadedUrl, () => true);

  if (landing) {
    // Without a redirect, a duplicate only shows a wrong canonical link.
    if (page.outcome === 'duplicate' && !wasRedirected) return { is: 'unread', page };
    if (!isAccepted(landing.product)) {
      const isElsewhere = wasRedirected && !isSameProduct(product, landing.product);
      return isElsewhere ? absent('redirected', redirectTarget) : { is: 'unread', page };
    }
    const isBackFromOtherMarket = marketAt(landing.loadedUrl) !== marketAt(product.loadedUrl);
    if (isBackFromOtherMarket && isSameInOtherMarket(product, landing)) return { is: 'moved', to: landing };
    return absent('replaced', `the product "${landing.product.name}"`);
  }
  if (page.duplicateOf === product.id) return { is: 'settled-elsewhere' };
  if (page.outcome === 'gone') return absent('gone', '"not found"');
  if (page.outcome === 'failed') return unreachable(page);
  if (page.outcome !== 'notAProduct') return { is: 'unread', page };

  const titled = page.pageTitle ? `the page "${page.pageTitle}"` : 'a page without a title';
  if (rechecks.has(product.url)) return absent('unlisted', wasRedirected ? redirectTarget : titled);
  if (wasRedirected) return absent('redirected', redirectTarget);
  // If the title still names the product, we have failed to read the page, and the shop has not removed it.
  const mayShowProduct = page.pageTitle === undefined || isNameInTitle(page.pageTitle, product.name ?? '');
  return mayShowProduct ? { is: 'unread', page } : absent('blank', titled);
}

function unreachable(page?: Observation): Absence {
  return { is: 'absent', kind: 'unreachable', ending: 'no answer', page };
}

function isNameInTitle(title: string, name: string): boolean {
  if (comparableText(title).includes(comparableText(name))) return true;
  return wordOverlap(new Set(wordsOf(title)), new Set(wordsOf(name))) >= TITLE_OVERLAP;
}

/** The product that a request ended at, which another request may have recorded first. */
function landingOf(page: Observation, observations: ShopObservations): ProductObservation | undefined {
  const atLoadedUrl = page.outcome === 'duplicate' && page.loadedUrl ? observations.at(page.loadedUrl) : undefined;
  const id = page.product?.id ?? page.duplicateOf ?? atLoadedUrl?.product?.id;
  return id ? observations.ofProduct(id) : undefined;
}
