import { LogLevel, log, PlaywrightCrawler } from '@crawlee/playwright';
import { printFigures, task } from './figures.js';

log.setLevel(LogLevel.ERROR);
await printFigures(async () => {
  let pages = 0;
  const crawler = new PlaywrightCrawler({
    minConcurrency: task.concurrency,
    maxConcurrency: task.concurrency,
    launchContext: { launchOptions: { executablePath: task.browserPath } },
    async requestHandler({ page, pushData }) {
      await pushData({ title: await page.title(), price: await page.locator('.price').textContent() });
      pages++;
    },
  });
  await crawler.run(task.urls);
  return { pages, accepted: pages };
});
