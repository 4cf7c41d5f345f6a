import { extractProduct } from 'shelfvote';
import { task } from './figures.js';

// The service is given bytes, so the library is too.
const pages = task.pages.map(({ url, html }) => ({ url, body: Buffer.from(html) }));
const rates = [];
for (let pass = 0; pass < task.passes; pass++) {
  const startedAt = performance.now();
  for (const { url, body } of pages) extractProduct(body, { url, contentType: 'text/html; charset=utf-8' });
  rates.push(pages.length / ((performance.now() - startedAt) / 1000));
}
console.log(JSON.stringify(rates));
