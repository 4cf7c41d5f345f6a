import { z } from 'zod';
import { FIELDS } from '../model/fields.js';
import { InputError, quote } from './input-error.js';
import { type Checked, checkedString, closedObject, isPlainObject, parseWith, withoutBlanks } from './schema-parts.js';
import { shopProfileSchema } from './shop-profile.js';
import { conflictPolicySchema, precedenceSchema, type SiteConfig, siteConfigsSchema } from './site-config.js';

/** The part of the actor input that decides what a page yields. */
export const extractionSettingsSchema = closedObject({
  conflictPolicy: conflictPolicySchema.default('balanced'),
  criticalFields: z.array(z.enum(FIELDS)).default(['price', 'currency', 'sku', 'gtin']),
  minPriceConfidence: z.number().min(0).max(1).default(0.7),
  precedence: precedenceSchema.default({}),
  siteConfigs: siteConfigsSchema.default([]),
  variants: z.enum(['nested', 'rows', 'off']).default('nested'),
  personalData: z.enum(['redact', 'flag']).default('redact'),
});
export type ExtractionSettings = z.output<typeof extractionSettingsSchema>;

/** Leaves out the rest of an input, such as its URLs and secrets. */
export function extractionSettingsOf(settings: ExtractionSettings): ExtractionSettings {
  const isWanted = ([key]: [string, unknown]): boolean => key in extractionSettingsSchema.shape;
  return Object.fromEntries(Object.entries(settings).filter(isWanted)) as ExtractionSettings;
}

const extractOptionsSchema = closedObject({
  url: checkedString(checkPageUrl),
  contentType: z.string().nullish(),
  profile: shopProfileSchema.optional(),
  ...extractionSettingsSchema.shape,
});
export type ExtractOptions = z.input<typeof extractOptionsSchema>;

/** Callers pass the same site configs with every page, and checking a thousand of them costs more than a page. */
let lastSiteConfigs: { json: string; parsed: SiteConfig[] } | undefined;

export function parseExtractOptions(options: unknown): z.output<typeof extractOptionsSchema> {
  const given = withoutBlanks(options);
  if (!isPlainObject(given)) {
    throw new InputError(
      'options: Must be an object with the page\'s url, as in { url: "https://shop.example/kettle" }.',
    );
  }
  const json = jsonOf(given.siteConfigs);
  if (json !== undefined && json === lastSiteConfigs?.json) {
    return { ...parseWith(extractOptionsSchema, { ...given, siteConfigs: [] }), siteConfigs: lastSiteConfigs.parsed };
  }
  const parsed = parseWith(extractOptionsSchema, withoutBlankSiteSettings(given));
  if (json !== undefined) lastSiteConfigs = { json, parsed: parsed.siteConfigs };
  return parsed;
}

export function withoutBlankSiteSettings(settings: Record<string, unknown>): Record<string, unknown> {
  return Array.isArray(settings.siteConfigs)
    ? { ...settings, siteConfigs: settings.siteConfigs.map(withoutBlanks) }
    : settings;
}

function jsonOf(value: unknown): string | undefined {
  try {
    return JSON.stringify(value);
  } catch {
    return undefined;
  }
}

function checkPageUrl(text: string): Checked {
  const url = text.trim();
  return /^https?:$/.test(URL.parse(url)?.protocol ?? '')
    ? { value: url }
    : { problem: `${quote(text)} is not an http or https URL. Give the address that the page was loaded from.` };
}
