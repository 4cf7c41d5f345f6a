import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Settings } from '../config/input.js';
import { siteConfigFor } from '../config/site-config.js';
import { EXTRACTOR_VERSION } from '../extract/version.js';
import { withEveryKey } from '../model/blank-record.js';
import type { ProductOutcome } from '../model/outcome.js';
import type { JudgedPage } from './changes/price-jump.js';
import { digestOf } from './digest.js';
import type { KnownProduct, Recall } from './state/stored-shop.js';

/** `rows` is left out when it is only the record again. */
type PackedOutcome = Pick<JudgedPage, 'record' | 'evidence' | 'variantUrls'> & Partial<Pick<JudgedPage, 'rows'>>;

/** What to keep for a later 304: only an outcome that the same bytes would give again. */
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

/** The product's recall, unless the settings or the extractor have changed since. */
export function usableRecall({ recall, url, loadedUrl }: KnownProduct, settings: Settings): Recall | null {
  return recall?.fingerprint === fingerprintOf([url, loadedUrl], settings) ? recall : null;
}

export function unpackRecall({ packedOutcome }: Recall): JudgedPage {
  const packed: PackedOutcome = JSON.parse(inflateRawSync(Buffer.from(packedOutcome, 'base64')).toString());
  const record = withEveryKey(packed.record);
  const rows = packed.rows?.map((row) => ({ ...row, record: withEveryKey(row.record) }));
  return { ...packed, status: 'accepted', record, rows: rows ?? [{ status: 'accepted', record }] };
}

/** Covers what decides which page a shop sends, and what is read from it. Other hosts' configs are no part of it. */
function fingerprintOf(urls: string[], settings: Settings): string {
  const { conflictPolicy, criticalFields, precedence, variants, personalData, browser, userAgent } = settings;
  return digestOf(
    JSON.stringify([
      EXTRACTOR_VERSION,
      [conflictPolicy, criticalFields, precedence, variants, personalData, browser, userAgent],
      settings.proxyConfiguration?.apifyProxyCountry,
      urls.map((url) => siteConfigFor(settings.siteConfigs, new URL(url))),
    ]),
  );
}
