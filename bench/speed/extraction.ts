import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { productPage, shopProduct } from '../../test/helpers/shop-pages.js';
import { modulesIn } from './bundled-modules.js';
import { type Context, type Row, times } from './measure.js';

const CRAWLER_MODULE = /node_modules\/(@crawlee|crawlee|apify|@apify|playwright)[^/]*\/|^build\/crawl\//;
const PASSES = 6;

/** Milliseconds of CPU a page. */
type Pass = [ours: number, theirs: number];

export async function measureExtraction({ bench, pages, note }: Context): Promise<Row[]> {
  const beside = async (other: string): Promise<Pass> => {
    const all = await bench.work<Pass[]>('take-turns', { sides: ['shelfvote', other], passes: PASSES, pages });
    const pairs = all.map((pass) => pass.map((millis) => millis.toFixed(1)).join(' / '));
    note(`shelfvote / ${other}: ${pairs.join(', ')} ms of CPU a page, pass by pass`);
    // The first pass pays for compiling. Of the rest, the median ratio counts.
    const warm = all.slice(1).sort((a, b) => a[0] / a[1] - b[0] / b[1]);
    return warm[warm.length >> 1] as Pass;
  };
  const [own, parser] = await beside('htmlparser2');
  const [ownBesidePeer, peer] = await beside('webAutoExtractor');
  return [
    {
      measure: "CPU of `extractProduct`, against htmlparser2's `parseDocument`",
      ours: `${own.toFixed(1)} ms a page`,
      against: `${parser.toFixed(1)} ms`,
      result: times(own / parser),
      target: '≤ 3×',
      isMet: own / parser <= 3,
    },
    {
      measure: 'The same, against @marbec/web-auto-extractor',
      ours: `${ownBesidePeer.toFixed(1)} ms a page`,
      against: `${peer.toFixed(1)} ms`,
      result: `${times(peer / ownBesidePeer)} faster`,
      target: '≥ 2×',
      isMet: peer / ownBesidePeer >= 2,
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
  const modules = modulesIn(readFileSync(join(bench.folder, 'modules.txt'), 'utf8').trim().split('\n'));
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
