import { extractionSettingsSchema } from '../../src/config/extraction-settings.js';
import { readPage } from '../../src/extract/read-page.js';
import type { Explanation } from '../../src/model/evidence.js';
import type { Field } from '../../src/model/fields.js';
import { type Label, readSavedPage } from './corpus.js';
import type { Judged } from './score.js';
import { stripMarkup } from './strip-markup.js';

export interface PageResult extends Judged, Explanation {
  id: string;
  confidence: Partial<Record<Field, number>>;
  /** Why the page was quarantined or gave no record. */
  reason: string | null;
}

const DEFAULT_SETTINGS = extractionSettingsSchema.parse({});

export function runPages(folder: string, labels: [string, Label][], { stripped = false } = {}): PageResult[] {
  return labels.map(([id, label]) => {
    const saved = readSavedPage(folder, id);
    const reading = readPage(stripped ? stripMarkup(saved) : saved, { url: label.url }, DEFAULT_SETTINGS);
    const { extraction } = reading;
    const record = extraction.status === 'not-a-product' ? null : extraction.record;
    // The copy lets go of the page, which the candidates' strings are slices of.
    return structuredClone({
      id,
      label,
      status: extraction.status,
      answer: record ?? {},
      variantCount: record ? Math.max(1, record.variants.length) : 0,
      confidence: record?.fieldConfidence ?? {},
      reason:
        extraction.status === 'not-a-product'
          ? `${extraction.pageKind}: ${extraction.reason}`
          : extraction.record.reviewReason,
      ...reading.explain(),
    });
  });
}
