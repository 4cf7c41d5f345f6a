import { z } from 'zod';
import { FIELD_GROUPS, FIELDS, SOURCES } from '../model/fields.js';
import { customFieldsSchema } from './custom-fields.js';
import { mergeSiteConfigs } from './merge-site-configs.js';
import { checkedString, closedObject, objectOf } from './schema-parts.js';
import { checkCssSelector, checkSelectorRule } from './selector-rule.js';
import {
  checkCookieName,
  checkCookieValue,
  checkCountry,
  checkCurrency,
  checkGlob,
  checkHeaderName,
  checkHeaderValue,
  checkLocale,
} from './setting-checks.js';
import { checkSiteHost } from './site-host.js';

const sourceSchema = z.enum(SOURCES);
export const conflictPolicySchema = z.enum(['strict', 'balanced', 'lenient']);
export const browserModeSchema = z.enum(['auto', 'never', 'always']);
export const precedenceSchema = objectOf([...FIELDS, ...FIELD_GROUPS], z.array(sourceSchema));

const globSchema = checkedString(checkGlob);
/** Crawlee and Apify's glob editor write `{ glob }`. */
export const globsSchema = z.array(
  z.union([globSchema, z.object({ glob: globSchema }).transform(({ glob }) => glob)], 'Must be a glob in quotes.'),
);

const selectorSchema = checkedString(checkSelectorRule);
const selectorsSchema = z.union(
  [selectorSchema, z.array(selectorSchema).min(1)],
  'Must be a CSS selector or a list of them.',
);

/** `otherPrices` is worked out from the page's amounts, and `custom` has `customFields`. */
const SELECTABLE_FIELDS = FIELDS.filter((field) => field !== 'otherPrices' && field !== 'custom');

const trustedSchema = z.union(
  [z.string().pipe(sourceSchema), closedObject({ source: sourceSchema, location: z.string() })],
  'Must be a source, or { "source": ..., "location": ... }.',
);

const NO_REASON = 'Say why this host needs a config. The reason is recorded with every record that it changes.';

export const headersSchema = z.record(checkedString(checkHeaderName), checkedString(checkHeaderValue));
export const cookiesSchema = z.record(checkedString(checkCookieName), checkedString(checkCookieValue), {
  error: (issue) => (issue.code === 'invalid_type' ? 'Must be an object such as { "currency": "EUR" }.' : undefined),
});

export const siteConfigSchema = closedObject({
  host: checkedString(checkSiteHost),
  reason: z.string(`Missing. ${NO_REASON}`).trim().min(1, NO_REASON),
  selectors: objectOf(SELECTABLE_FIELDS, selectorsSchema).optional(),
  customFields: customFieldsSchema(selectorsSchema).optional(),
  precedence: precedenceSchema.optional(),
  trust: objectOf(FIELDS, trustedSchema).optional(),
  disabledSources: z.array(sourceSchema).optional(),
  conflictPolicy: conflictPolicySchema.optional(),
  maxPriceRatio: z.number().gt(1).optional(),
  currency: checkedString(checkCurrency).optional(),
  locale: checkedString(checkLocale).optional(),
  browser: browserModeSchema.optional(),
  waitForSelector: checkedString(checkCssSelector).optional(),
  productUrlGlobs: globsSchema.optional(),
  maxRequestsPerMinute: z.number().min(0).optional(),
  headers: headersSchema.optional(),
  cookies: cookiesSchema.optional(),
  proxyCountry: checkedString(checkCountry).optional(),
});
export type SiteConfig = z.output<typeof siteConfigSchema>;
export type ConflictPolicy = z.output<typeof conflictPolicySchema>;
export type Precedence = z.output<typeof precedenceSchema>;

export const siteConfigsSchema = z
  .array(siteConfigSchema)
  .transform((configs, context) => mergeSiteConfigs(configs, context));
