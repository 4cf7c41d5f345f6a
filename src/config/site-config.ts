import { z } from 'zod';
import { FIELD_GROUPS, FIELDS, SOURCES } from '../model/fields.js';

const sourceSchema = z.enum(SOURCES);
export const conflictPolicySchema = z.enum(['strict', 'balanced', 'lenient']);
export const browserModeSchema = z.enum(['auto', 'never', 'always']);
export const precedenceSchema = z.partialRecord(z.enum([...FIELDS, ...FIELD_GROUPS]), z.array(sourceSchema));

export const siteConfigSchema = z.strictObject({
  host: z.string().min(1),
  reason: z.string().trim().min(1),
  selectors: z.partialRecord(z.enum(FIELDS), z.union([z.string(), z.array(z.string())])).optional(),
  precedence: precedenceSchema.optional(),
  trust: z
    .partialRecord(
      z.enum(FIELDS),
      z.union([sourceSchema, z.strictObject({ source: sourceSchema, location: z.string() })]),
    )
    .optional(),
  disabledSources: z.array(sourceSchema).optional(),
  conflictPolicy: conflictPolicySchema.optional(),
  currency: z.string().optional(),
  locale: z.string().optional(),
  browser: browserModeSchema.optional(),
  waitForSelector: z.string().optional(),
  productUrlGlobs: z.array(z.string()).optional(),
  maxRequestsPerMinute: z.number().min(0).optional(),
  headers: z.record(z.string(), z.string()).optional(),
  cookies: z.record(z.string(), z.string()).optional(),
  proxyCountry: z.string().optional(),
});
export type SiteConfig = z.output<typeof siteConfigSchema>;
export type ConflictPolicy = z.output<typeof conflictPolicySchema>;
export type Precedence = z.output<typeof precedenceSchema>;

/** The most specific config whose `host` is the URL's host or a parent domain of it. */
export function siteConfigFor(configs: readonly SiteConfig[], url: URL): SiteConfig | undefined {
  return configs
    .filter(({ host }) => url.host === host || url.hostname === host || url.hostname.endsWith(`.${host}`))
    .sort((a, b) => b.host.length - a.host.length)[0];
}
