export type { CrawlInput } from '../config/input.js';
export type { Summary } from '../output/summary.js';
export type { CrawlResult, Progress } from './crawl-host.js';
export { type CrawlOptions, crawlProducts } from './crawl-products.js';
