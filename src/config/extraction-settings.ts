import { z } from 'zod';
import { FIELDS } from '../model/fields.js';
import { conflictPolicySchema, precedenceSchema, siteConfigSchema } from './site-config.js';

/** The part of the actor input that decides what a page yields. */
export const extractionSettingsSchema = z.strictObject({
  conflictPolicy: conflictPolicySchema.default('balanced'),
  criticalFields: z.array(z.enum(FIELDS)).default(['price', 'currency', 'sku', 'gtin']),
  precedence: precedenceSchema.default({}),
  siteConfigs: z.array(siteConfigSchema).default([]),
  variants: z.enum(['nested', 'rows', 'off']).default('nested'),
  personalData: z.enum(['redact', 'flag']).default('redact'),
});
export type ExtractionSettings = z.output<typeof extractionSettingsSchema>;

const extractOptionsSchema = extractionSettingsSchema.extend({
  url: z.url({ protocol: /^https?$/ }),
  contentType: z.string().nullish(),
});
export type ExtractOptions = z.input<typeof extractOptionsSchema>;

export function parseExtractOptions(options: unknown): z.output<typeof extractOptionsSchema> {
  return extractOptionsSchema.parse(options);
}
