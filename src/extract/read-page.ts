import type { ExtractionSettings } from '../config/extraction-settings.js';
import { siteConfigFor } from '../config/site-host.js';
import { LimitExceeded, PAGE_LIMITS } from '../model/limits.js';
import type { NotAProduct } from '../model/record.js';
import type { ShopEvidence } from '../model/shop-profile.js';
import { decodePage } from '../page/decode.js';
import type { Page } from '../page/page.js';
import { parsePage } from '../page/parse-page.js';
import { resolveUrl } from '../page/urls.js';
import { candidatesFor } from '../resolve/decide.js';
import type { Presentation } from '../resolve/record/conflicts.js';
import { gatherEvidence } from '../resolve/record/evidence.js';
import { explainCandidates } from '../resolve/record/explain.js';
import { PersonalDataScreen } from '../resolve/record/personal-data.js';
import { currencyOf, RecordBuilder } from '../resolve/record/record-builder.js';
import { Rules } from '../resolve/rules.js';
import { isUnavailable } from '../values/availability.js';
import { judgePage } from './judge-page.js';
import type { ParsedReading } from './page-reading.js';
import { NO_OBSERVATION, observePage } from './profile/observe-page.js';

export interface PageOrigin extends ShopEvidence {
  url: string;
  contentType?: string | null;
}

/** Decodes, parses and reads one page. It never throws: a failure gives a `not-a-product` outcome. */
export function readPage(body: string | Uint8Array, from: PageOrigin, settings: ExtractionSettings): ParsedReading {
  try {
    if (body.length > PAGE_LIMITS.bytes) throw new LimitExceeded('bytes', PAGE_LIMITS.bytes);
    const url = new URL(from.url);
    const rules = new Rules(settings, siteConfigFor(settings.siteConfigs, url));
    const html = typeof body === 'string' ? body : decodePage(body, from.contentType);
    return readParsedPage(parsePage(html, url, rules.site?.locale), rules, from);
  } catch (error) {
    return readingOfFailure(error);
  }
}

export function readingOfFailure(error: unknown): ParsedReading {
  const { message } = error as Error;
  return error instanceof LimitExceeded
    ? withoutRecord({ status: 'not-a-product', reason: message, pageKind: 'too-large' })
    : withoutRecord({ status: 'not-a-product', reason: `Extraction failed: ${message}`, pageKind: 'other' });
}

function readParsedPage(parsed: Page, rules: Rules, shop: ShopEvidence): ParsedReading {
  const { page, findings, own, otherKind, resolution } = judgePage(parsed, rules, shop);
  const { products, declared, notes } = findings;
  const listedUrls = detached(declared.listedUrls.flatMap((url) => resolveUrl(url, page.baseUrl)?.href ?? []));
  const screen = new PersonalDataScreen(candidatesFor('seller', products), rules.settings.personalData === 'redact');

  if (otherKind) {
    const explain: ParsedReading['explain'] = () => ({
      candidates: explainCandidates(products, own, null, { rules, screen, currency: null }),
      notes,
    });
    return { ...withoutRecord(otherKind), page, listedUrls, explain };
  }

  const presentation: Presentation = { rules, screen, currency: currencyOf(resolution.decisions.currency) };
  const builder = new RecordBuilder(page, resolution, presentation);
  const extraction = detached(builder.record());
  const rows = rules.settings.variants === 'rows' ? detached(builder.rows()) : [];
  const { price, availability } = extraction.record;
  return {
    extraction,
    rows: rows.length > 0 ? rows : [extraction],
    evidence: detached(gatherEvidence(resolution, products, presentation)),
    needsBrowser: (price === null || resolution.decisions.price.doubt !== undefined) && !isUnavailable(availability),
    variantUrls: detached(resolution.variants.flatMap(({ joined, isElsewhere }) => (isElsewhere && joined.url) || [])),
    listedUrls,
    page,
    explain: () => ({ candidates: explainCandidates(products, own, resolution, presentation), notes }),
    observe: () => observePage(page, resolution, shop, rules),
  };
}

function withoutRecord(extraction: NotAProduct): ParsedReading {
  return {
    extraction,
    rows: [],
    evidence: null,
    needsBrowser: extraction.pageKind === 'needs-browser',
    variantUrls: [],
    listedUrls: [],
    page: null,
    explain: () => ({ candidates: [], notes: [] }),
    observe: () => NO_OBSERVATION,
  };
}

/** A copy, since a string sliced from a page keeps the whole page in memory. */
function detached<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}
