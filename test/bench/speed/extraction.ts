import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { productPage, shopProduct } from '../../helpers/shop-pages.js';
import { type Context, type Row, times } from './measure.js';

const CRAWLER_MODULE = /node_modules\/(@crawlee|crawlee|apify|@apify|playwright)[^/]*\/|\/dist\/crawl\//;

export async function measureExtraction({ bench, pages, note }: Context): Promise<Row[]> {
  const millisOf = async (side: string, passes: number): Promise<number> => {
    const all = await bench.work<number[]>('extractors', { side, passes, pages });
    note(`${side}: ${all.map((millis) => millis.toFixed(1)).join(', ')} ms of CPU a page, pass by pass`);
    // The first pass pays for compiling.
    return Math.min(...all.slice(1));
  };
  const peer = await millisOf('webAutoExtractor', 2);
  const parser = await millisOf('htmlparser2', 4);
  const own = await millisOf('shelfvote', 4);
  const ours = `${own.toFixed(1)} ms a page`;
  return [
    {
      measure: "CPU of `extractProduct`, against htmlparser2's `parseDocument`",
      ours,
      against: `${parser.toFixed(1)} ms`,
      result: times(own / parser),
      target: '≤ 2.5×',
      isMet: own / parser <= 2.5,
    },
    {
      measure: 'The same, against @marbec/web-auto-extractor',
      ours,
      against: `${peer.toFixed(1)} ms`,
      result: `${times(peer / own)} faster`,
      target: '≥ 2×',
      isMet: peer / own >= 2,
    },
  ];
}

export async function measureStartUp({ bench, note }: Context): Promise<Row[]> {
  writeFileSync(join(bench.folder, 'page.html'), productPage(shopProduct(1)));
  const command = ['dist/cli/bin.js', 'extract', 'page.html', '--url', 'https://shop.example/products/walnut-shelf-1'];
  const fastest = async (args: string[]): Promise<string> => {
    const millis: number[] = [];
    for (let round = 0; round < 5; round++) {
      const start = performance.now();
      await bench.node(args);
      millis.push(performance.now() - start);
    }
    return `${Math.round(Math.min(...millis))} ms`;
  };

  const { status } = JSON.parse(await bench.node(['--import', './workers/module-log.js', ...command]));
  if (status !== 'accepted') throw new Error(`The sample page was ${status}.`);
  const modules = readFileSync(join(bench.folder, 'modules.txt'), 'utf8').trim().split('\n');
  const crawlerModules = modules.filter((url) => CRAWLER_MODULE.test(url));
  note([`${modules.length} modules loaded`, ...crawlerModules].join('\n'));
  return [
    {
      measure: '`shelfvote extract` on one file, against an empty Node process',
      ours: await fastest(command),
      against: await fastest(['--eval', '0']),
      result: `${crawlerModules.length} crawler modules`,
      target: 'none',
      isMet: crawlerModules.length === 0,
    },
  ];
}
