export type { ComparisonInput, CrawlInput } from '../config/input.js';
export { type OwnList, parseOwnProducts } from '../config/own-products/table.js';
export type { Change, PricePoint } from '../model/change.js';
export type { ComparedOffer, ComparisonRow } from '../model/comparison.js';
export type { Summary } from '../output/summary.js';
export type { CrawlResult, Progress } from './run/crawl-host.js';
export { type CrawlOptions, crawlProducts } from './run/crawl-products.js';
export { type CatalogueOptions, readChanges, readHistory } from './run/read-history.js';
