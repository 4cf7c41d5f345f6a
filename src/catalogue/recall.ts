import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Settings } from '../config/input.js';
import { siteConfigFor } from '../config/site-host.js';
import { EXTRACTOR_VERSION } from '../extract/version.js';
import { withEveryKey } from '../model/blank-record.js';
import type { ProductOutcome } from '../model/outcome.js';
import type { ProductObservation } from './changes/observation.js';
import type { JudgedPage } from './changes/price-jump.js';
import { digestOf } from './digest.js';
import type { KnownShop } from './state/known-shops.js';
import type { KnownProduct, Recall } from './state/stored-shop.js';
import { isOlderThan } from './state/streak.js';

const HEX_DIGITS_IN_32_BITS = 8;
/** Some servers never change an `ETag`, so every page is loaded in full at least this often. */
const RELOAD_EVERY_RUNS = 5;
export const DISTRUST_DAYS = 30;

/** `rows` is left out when it is only the record again. */
type PackedOutcome = Pick<JudgedPage, 'record' | 'evidence' | 'variantUrls'> & Partial<Pick<JudgedPage, 'rows'>>;

/**
 * What to store so that a later 304 can be answered. Only an outcome that the same bytes would give again is stored.
 */
export function recallOf(page: ProductOutcome, settings: Settings): Recall | null {
  const { url, record, rows, evidence, variantUrls, validators } = page;
  if (!validators || !(validators.etag || validators.lastModified) || record.loadedWith !== 'http') return null;
  if (page.outcome !== 'accepted' || rows.some(({ status }) => status !== 'accepted')) return null;
  const isOwnRow = rows.length === 1 && rows[0]?.record === record;
  const packed: PackedOutcome = { record, evidence, variantUrls, ...(!isOwnRow && { rows }) };
  return {
    validators,
    fingerprint: fingerprintOf([url, record.url], settings),
    packedOutcome: deflateRawSync(JSON.stringify(packed)).toString('base64'),
  };
}

/** The product's stored outcome, if a 304 may replace loading its page in this run. */
export function usableRecall(product: KnownProduct, shop: KnownShop, settings: Settings): Recall | null {
  const { recall, id, url, loadedUrl, host } = product;
  if (!recall || isDistrusted(shop.distrustedValidators[host])) return null;
  const { reuses = RELOAD_EVERY_RUNS } = recall;
  // Each product is reloaded in a different run of the cycle, so that every run checks a sample of the host.
  const isItsTurn =
    (Number.parseInt(digestOf(id).slice(0, HEX_DIGITS_IN_32_BITS), 16) + shop.revision) % RELOAD_EVERY_RUNS === 0;
  if (reuses >= RELOAD_EVERY_RUNS - 1 || (reuses > 0 && isItsTurn)) return null;
  return recall.fingerprint === fingerprintOf([url, loadedUrl], settings) ? recall : null;
}

/** The recall to store after a page was accepted. A run that commits twice counts its 304 once. */
export function nextRecall(page: ProductObservation, earlier: Recall | null, isFirstLook: boolean): Recall | null {
  const { recall } = page.product;
  const reuses = page.notModified ? (earlier?.reuses ?? 0) + Number(isFirstLook) : 0;
  return recall && { ...recall, reuses };
}

/** Whether the server would have answered 304, and the page was read in the same way both times. */
export function hasSameValidators(earlier: Recall | null | undefined, now: Recall | null): boolean {
  if (!earlier || !now || earlier.fingerprint !== now.fingerprint) return false;
  const [a, b] = [earlier.validators, now.validators];
  return (a.etag ?? a.lastModified) === (b.etag ?? b.lastModified);
}

/**
 * The hosts that get no conditional requests. `staleHosts` changed a page in this run without changing its validators.
 */
export function distrustedAfter(distrusted: Record<string, string>, staleHosts: string[]): Record<string, string> {
  const still = Object.entries(distrusted).filter(([, since]) => isDistrusted(since));
  return Object.fromEntries([...still, ...staleHosts.map((host) => [host, new Date().toISOString()])]);
}

function isDistrusted(since: string | undefined): boolean {
  return since !== undefined && !isOlderThan(since, DISTRUST_DAYS);
}

export function unpackRecall({ packedOutcome }: Recall): JudgedPage {
  const packed: PackedOutcome = JSON.parse(inflateRawSync(Buffer.from(packedOutcome, 'base64')).toString());
  const record = withEveryKey(packed.record);
  const rows = packed.rows?.map((row) => ({ ...row, record: withEveryKey(row.record) }));
  return { ...packed, status: 'accepted', record, rows: rows ?? [{ status: 'accepted', record }] };
}

/**
 * A digest of the settings that decide which page a shop sends and how it is read. Other hosts' configs are left out.
 */
function fingerprintOf(urls: string[], settings: Settings): string {
  const { conflictPolicy, criticalFields, precedence, variants, personalData, browser, userAgent } = settings;
  return digestOf(
    JSON.stringify([
      EXTRACTOR_VERSION,
      [conflictPolicy, criticalFields, precedence, variants, personalData, browser, userAgent],
      settings.readStyleSheets,
      settings.minPriceConfidence,
      settings.proxyConfiguration?.apifyProxyCountry,
      urls.map((url) => siteConfigFor(settings.siteConfigs, new URL(url))),
    ]),
  );
}
