import { extractProduct } from 'shelfvote';
import { task } from './figures.js';

// The service is given bytes, so the library is too.
const pages = task.pages.map(({ url, html }) => ({ url, body: Buffer.from(html) }));
process.on('message', ({ from, to }) => {
  const startedAt = performance.now();
  for (const { url, body } of pages.slice(from, to))
    extractProduct(body, { url, contentType: 'text/html; charset=utf-8' });
  process.send((performance.now() - startedAt) / 1000);
});
