export type { CrawlInput } from '../config/input.js';
export type { Summary } from '../output/summary.js';
export type { CrawlResult, Progress } from './run/crawl-host.js';
export { type CrawlOptions, crawlProducts } from './run/crawl-products.js';
