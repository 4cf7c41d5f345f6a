import { CheerioCrawler, LogLevel, log } from '@crawlee/cheerio';
import { printFigures, task } from './figures.js';

log.setLevel(LogLevel.ERROR);
await printFigures(async () => {
  let pages = 0;
  const crawler = new CheerioCrawler({
    minConcurrency: task.concurrency,
    maxConcurrency: task.concurrency,
    async requestHandler({ $, pushData }) {
      await pushData({ title: $('title').first().text() });
      pages++;
    },
  });
  await crawler.run(task.urls);
  return { pages, accepted: pages };
});
