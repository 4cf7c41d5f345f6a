import { z } from 'zod';
import { extractionSettingsSchema } from './extraction-settings.js';
import { browserModeSchema } from './site-config.js';

const userDataSchema = z.record(z.string(), z.unknown());

const startUrlSchema = z.union([
  z.string(),
  z.object({ url: z.string(), userData: userDataSchema.optional() }),
  z.object({ requestsFromUrl: z.string(), userData: userDataSchema.optional() }),
]);

export const inputSchema = extractionSettingsSchema.extend({
  startUrls: z.array(startUrlSchema).min(1),
  mode: z.enum(['products', 'catalogue']).default('products'),
  maxProducts: z.int().min(1).optional(),
  maxPages: z.int().min(1).optional(),
  includeUrlGlobs: z.array(z.string()).default([]),
  excludeUrlGlobs: z.array(z.string()).default([]),
  browser: browserModeSchema.default('auto'),
  browserPath: z.string().optional(),
  quarantineDatasetName: z.string().default('shelfvote-quarantine'),
  snapshotRetentionDays: z.int().min(1).default(14),
  catalogueName: z.string().optional(),
  maxPriceRatio: z.number().gt(1).default(10),
  failOnAlert: z.boolean().default(false),
  respectRobotsTxt: z.boolean().default(true),
  maxRequestsPerMinutePerHost: z.int().min(0).default(120),
  maxConcurrencyPerHost: z.int().min(1).default(4),
  maxConcurrency: z.int().min(1).default(100),
  requestTimeoutSecs: z.int().min(1).default(30),
  maxRequestRetries: z.int().min(0).default(2),
  userAgent: z.string().default('Mozilla/5.0 (compatible; shelfvote/0.1)'),
  proxyConfiguration: z
    .looseObject({
      useApifyProxy: z.boolean().optional(),
      apifyProxyGroups: z.array(z.string()).optional(),
      apifyProxyCountry: z.string().optional(),
      proxyUrls: z.array(z.string()).optional(),
    })
    .optional(),
  shard: z.strictObject({ index: z.int().min(0), count: z.int().min(1) }).optional(),
  parallelRuns: z.int().min(1).default(1),
});

/** The input as users write it. */
export type CrawlInput = z.input<typeof inputSchema>;
/** The input once checked, with its defaults. */
export type Input = z.output<typeof inputSchema>;

export function parseInput(input: unknown): Input {
  return inputSchema.parse(input);
}
