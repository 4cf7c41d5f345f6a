import { crawlProducts } from 'shelfvote/crawl';
import { printFigures, task } from './figures.js';

await printFigures(async () => {
  const { outcomes } = await crawlProducts(task.input, { storageDir: 'storage' });
  const pages = Object.values(outcomes).reduce((sum, count) => sum + count) - outcomes.failed;
  return { pages, accepted: outcomes.accepted };
});
