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

const read = await SIDES[task.side]();
const millisPerPage = [];
for (let pass = 0; pass < task.passes; pass++) {
  const start = process.cpuUsage();
  for (const page of task.pages) read(page);
  const { user, system } = process.cpuUsage(start);
  millisPerPage.push((user + system) / 1000 / task.pages.length);
}
console.log(JSON.stringify(millisPerPage));
