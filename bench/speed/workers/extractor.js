import { task } from './figures.js';

const SIDES = {
  async shelfvote() {
    const { extractProduct } = await import('shelfvote');
    return ({ html, url }) => extractProduct(html, { url });
  },
  async htmlparser2() {
    const { parseDocument } = await import('htmlparser2');
    return ({ html }) => parseDocument(html);
  },
  async webAutoExtractor() {
    const { default: WebAutoExtractor } = await import('@marbec/web-auto-extractor');
    return ({ html }) => {
      try {
        new WebAutoExtractor().parse(html);
      } catch {
        // It throws on some broken pages, which only makes it look faster.
      }
    };
  },
};

const read = await SIDES[process.argv[2]]();
// The whole process's CPU counts, so what the collector does between turns does too.
process.on('message', ({ from, to }) => {
  for (const page of task.pages.slice(from, to)) read(page);
  const { user, system } = process.cpuUsage();
  process.send((user + system) / 1000);
});
