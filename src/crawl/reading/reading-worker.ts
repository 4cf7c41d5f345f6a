import { workerData } from 'node:worker_threads';
import type { ExtractionSettings } from '../../config/extraction-settings.js';
import { type CrawlReading, type ReadingTask, readForCrawl } from '../../extract/read-for-crawl.js';

/** What a worker thread runs for each page. */
export default function read(task: ReadingTask): CrawlReading {
  return readForCrawl(task, workerData as ExtractionSettings);
}
