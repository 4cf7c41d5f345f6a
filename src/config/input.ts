import { z } from 'zod';
import { changesDatasetNameOf } from '../model/storage.js';
import { extractionSettingsSchema, withoutBlankSiteSettings } from './extraction-settings.js';
import { InputError, type InputProblem } from './input-error.js';
import { notificationsSchema } from './notifications.js';
import { ownProductsSchema, unlistedRivalUrls } from './own-products/schema.js';
import { checkedString, closedObject, isPlainObject, parseWith, withoutBlanks } from './schema-parts.js';
import { secretsSchema } from './secrets.js';
import { checkCountry, checkHeaderValue, checkProxyUrl, checkStorageName } from './setting-checks.js';
import { browserModeSchema, globsSchema } from './site-config.js';
import { checkStartUrl, startUrlSchema } from './start-url.js';

const LONGEST_STORAGE_NAME = 63;
/** Leaves room for the suffixes of a catalogue's storages, such as `-changes`. */
const LONGEST_CATALOGUE_NAME = 50;
const MOST_EXTRACTION_THREADS = 64;
const NO_URLS = 'Give a list of at least one URL, as in "startUrls": ["https://shop.example/products/kettle"].';

const NO_RIVALS = "None of your products has a rival's URL. Add those, or give the rivals' shops in catalogue mode.";

const limitSchema = z.int().min(1, 'Must be at least 1. Leave it out for no limit.');

const settingsShape = {
  mode: z.enum(['products', 'catalogue']).default('products'),
  depth: z.enum(['pages', 'prices']).default('pages'),
  maxProducts: limitSchema.optional(),
  maxPages: limitSchema.optional(),
  includeUrlGlobs: globsSchema.default([]),
  excludeUrlGlobs: globsSchema.default([]),
  browser: browserModeSchema.default('auto'),
  browserPath: z.string().optional(),
  ...extractionSettingsSchema.shape,
  quarantineDatasetName: checkedString((name) => checkStorageName(name, LONGEST_STORAGE_NAME)).default(
    'shelfvote-quarantine',
  ),
  snapshotRetentionDays: z.int().min(1).default(14),
  quarantineRetentionDays: z.int().min(1).optional(),
  stateRetentionDays: z.int().min(1).optional(),
  catalogueName: checkedString((name) => checkStorageName(name, LONGEST_CATALOGUE_NAME)).optional(),
  maxPriceRatio: z.number().gt(1).default(10),
  failOnAlert: z.boolean().default(false),
  ownProducts: ownProductsSchema.optional(),
  ownProductsUrl: checkedString(checkStartUrl).optional(),
  notifications: notificationsSchema.optional(),
  respectRobotsTxt: z.boolean().default(true),
  readStyleSheets: z.boolean().default(true),
  maxRequestsPerMinutePerHost: z.int().min(0).default(120),
  maxConcurrencyPerHost: z.int().min(1).default(4),
  maxConcurrency: z.int().min(1).default(100),
  requestTimeoutSecs: z.int().min(1).max(3600).default(30),
  maxRequestRetries: z.int().min(0).default(2),
  userAgent: checkedString(checkHeaderValue).default('Mozilla/5.0 (compatible; shelfvote/0.1)'),
  proxyConfiguration: closedObject({
    useApifyProxy: z.boolean().optional(),
    apifyProxyGroups: z.array(z.string()).optional(),
    apifyProxyCountry: checkedString(checkCountry).optional(),
    apifyProxySubdivision: z.string().optional(),
    proxyUrls: z.array(checkedString(checkProxyUrl)).optional(),
  }).optional(),
  secrets: secretsSchema.optional(),
  extractionThreads: z.int().min(0).max(MOST_EXTRACTION_THREADS).optional(),
  shard: closedObject({ index: z.int().min(0), count: z.int().min(1) }).optional(),
  parallelRuns: z.int().min(1).max(100).default(1),
  /** Set on the runs that `parallelRuns` starts. */
  parentRunId: z.string().optional(),
};

const crawlSchema = closedObject({
  startUrls: z.array(startUrlSchema, NO_URLS).min(1, NO_URLS),
  ...settingsShape,
});
/** Own products may name all the pages to crawl. */
export const inputSchema = closedObject({ startUrls: z.array(startUrlSchema, NO_URLS).optional(), ...settingsShape });
const settingsSchema = closedObject({ startUrls: z.unknown().optional(), ...settingsShape });

/** The input as users write it. */
export type CrawlInput = z.input<typeof crawlSchema>;
/** An input whose `ownProducts` or `ownProductsUrl` name the pages to crawl. */
export type ComparisonInput = z.input<typeof inputSchema>;
/** The input once checked, with its defaults. */
export type Input = z.output<typeof crawlSchema>;
/** The input of a command that is given its pages in another way. */
export type Settings = Omit<Input, 'startUrls'>;

/** Checks an input and fills in its defaults. An input that was already parsed comes back the same. */
export function parseInput(input: unknown): Input {
  const given = tidied(input);
  const hasOwnProducts = 'ownProducts' in given || 'ownProductsUrl' in given;
  const parsed = refuseContradictions(parseWith(hasOwnProducts ? inputSchema : crawlSchema, given));
  const { startUrls: listed = [], ownProducts = [], ownProductsUrl } = parsed;
  const startUrls = [...listed, ...unlistedRivalUrls(listed, ownProducts)];
  if (startUrls.length > 0 || ownProductsUrl) return { ...parsed, startUrls };
  throw new InputError([{ key: 'startUrls', message: NO_RIVALS }]);
}

/** As `parseInput`, but `startUrls` may be absent and is left out. */
export function parseSettings(input: unknown): Settings {
  const { startUrls: _, ...settings } = parseWith(settingsSchema, tidied(input));
  return refuseContradictions(settings);
}

function tidied(input: unknown): Record<string, unknown> {
  const given = withoutBlanks(input ?? {});
  if (!isPlainObject(given))
    throw new InputError('The input must be an object, such as { "startUrls": ["https://shop.example/"] }.');
  if ('host' in given && 'reason' in given) {
    throw new InputError('This is a site config, not an input. Put it in a list, as in { "siteConfigs": [ ... ] }.');
  }
  // Editors use `$schema` for completion.
  const { $schema: _, ...settings } = withoutBlankSiteSettings(given);
  if (settings.proxyConfiguration) settings.proxyConfiguration = withoutBlanks(settings.proxyConfiguration);
  for (const key of ['ownProducts', 'notifications']) {
    const list = settings[key];
    if (Array.isArray(list)) settings[key] = list.map(withoutBlanks);
  }
  // An untouched list in Apify's form arrives empty.
  if (Array.isArray(settings.ownProducts) && settings.ownProducts.length === 0) delete settings.ownProducts;
  return settings;
}

function refuseContradictions<Parsed extends Settings>(settings: Parsed): Parsed {
  const { shard, parallelRuns, quarantineDatasetName, catalogueName, proxyConfiguration } = settings;
  const problems: InputProblem[] = [];
  if (shard && shard.index >= shard.count) {
    problems.push({ key: 'shard.index', message: `Shards count from 0, so it must be at most ${shard.count - 1}.` });
  }
  if (shard && parallelRuns > 1) {
    problems.push({ key: 'parallelRuns', message: 'It gives each run its own shard. Remove either it or "shard".' });
  }
  for (const key of ['maxProducts', 'maxPages'] as const) {
    if ((settings[key] ?? parallelRuns) < parallelRuns) {
      problems.push({ key, message: `The parallel runs share it, so it must be at least ${parallelRuns}.` });
    }
  }
  const takenNames = [
    'default',
    'skipped',
    ...(settings.ownProducts || settings.ownProductsUrl ? ['comparison'] : []),
    catalogueName && changesDatasetNameOf(catalogueName).toLowerCase(),
  ];
  if (takenNames.includes(quarantineDatasetName.toLowerCase())) {
    problems.push({
      key: 'quarantineDatasetName',
      message: 'The run writes other rows to that dataset. Choose another name.',
    });
  }
  if (settings.ownProducts && settings.ownProductsUrl) {
    problems.push({ key: 'ownProductsUrl', message: 'Use either it or "ownProducts", not both.' });
  }
  if (proxyConfiguration?.useApifyProxy && proxyConfiguration.proxyUrls?.length) {
    problems.push({ key: 'proxyConfiguration', message: 'Use either "useApifyProxy" or "proxyUrls", not both.' });
  }
  if (problems.length > 0) throw new InputError(problems);
  return settings;
}
