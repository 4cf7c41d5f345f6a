import { parseSettings } from '../../src/config/input.js';
import { type Handler, type Shop, startShop } from '../../test/helpers/shop.js';
import { catalogueSite, productPage, shopProducts } from '../../test/helpers/shop-pages.js';
import {
  type Context,
  type CrawlFigures,
  describeCrawl,
  inTurns,
  megabytes,
  pagesPerSecond,
  type Row,
  rate,
  requireCount,
  times,
} from './measure.js';

const CONCURRENCY = 10;
const UNTHROTTLED = { maxRequestsPerMinutePerHost: 0, maxConcurrencyPerHost: CONCURRENCY, maxConcurrency: CONCURRENCY };

/** Each host gets a loopback address of its own, since limits apply by host. */
async function onHosts<Result>(
  { hosts, latencyMillis = 0 }: { hosts: number; latencyMillis?: number },
  site: Handler,
  work: (shops: Shop[]) => Promise<Result>,
): Promise<Result> {
  const shops: Shop[] = [];
  try {
    for (let n = 1; n <= hosts; n++) shops.push(await startShop(site, { address: `127.0.0.${n}`, latencyMillis }));
    return await work(shops);
  } finally {
    await Promise.all(shops.map((shop) => shop.close()));
  }
}

export async function measureCorpusCrawl({ bench, pages, note }: Context): Promise<Row[]> {
  const bodies = pages.map(({ html }) => Buffer.from(html));
  const site: Handler = ({ pathname }) => {
    const body = bodies[Number(/^\/page-(\d+)$/.exec(pathname)?.[1])];
    return body && { body };
  };
  const [own, unthreaded, stock] = await onHosts({ hosts: 20 }, site, (shops) => {
    const urls = bodies.map((_, n) => shops[n % shops.length]?.url(`/page-${n}`));
    // These are other people's pages, so no browser may open them.
    const input = { startUrls: urls, browser: 'never', ...UNTHROTTLED };
    return inTurns(
      3,
      () => bench.work('shelfvote-crawl', { input }),
      () => bench.work('shelfvote-crawl', { input: { ...input, extractionThreads: 0 } }),
      () => bench.work('stock-cheerio', { urls, concurrency: CONCURRENCY }),
    );
  });
  note(
    `shelfvote: ${describeCrawl(own)}\nwithout threads: ${describeCrawl(unthreaded)}\nCheerioCrawler: ${describeCrawl(stock)}`,
  );
  const ratio = pagesPerSecond(own) / pagesPerSecond(stock);
  const gain = pagesPerSecond(own) / pagesPerSecond(unthreaded);
  return [
    {
      measure: 'A crawl of the same pages with threads, against one without',
      ours: rate(own),
      against: rate(unthreaded),
      result: times(gain),
      target: '≥ 1.4×',
      isMet: gain >= 1.4,
    },
    {
      measure: 'The same, against a stock CheerioCrawler that stores titles',
      ours: rate(own),
      against: rate(stock),
      result: times(ratio),
      target: '≥ 1.5×',
      isMet: ratio >= 1.5,
      cost: { of: 'Real pages over HTTP', coreSeconds: own.cpuSeconds / own.pages },
    },
  ];
}

export async function measureManyHosts({ bench, note }: Context): Promise<Row[]> {
  const [hosts, latencyMillis, products] = [50, 200, shopProducts(60)];
  const own = await onHosts({ hosts, latencyMillis }, catalogueSite(products), (shops) => {
    // Shop by shop, as lists are written, which is the hard order for a queue.
    const startUrls = shops.flatMap((shop) => products.map(({ path }) => shop.url(path)));
    return bench.work<CrawlFigures>('shelfvote-crawl', { input: { startUrls } });
  });
  requireCount('accepted products', own.accepted, hosts * products.length);
  note(describeCrawl(own));
  const { maxRequestsPerMinutePerHost, maxConcurrencyPerHost } = parseSettings({});
  const allowed = hosts * Math.min(maxRequestsPerMinutePerHost / 60, (maxConcurrencyPerHost * 1000) / latencyMillis);
  const share = pagesPerSecond(own) / allowed;
  return [
    {
      measure: '50 hosts at 200 ms with default settings, against what the per-host limits allow',
      ours: rate(own),
      against: `${allowed} pages/s`,
      result: `${Math.round(share * 100)}%`,
      target: '≥ 80%',
      isMet: share >= 0.8,
    },
  ];
}

/** Menus, prose and a script, in about the mix of a real page, that bring a product page to 100 kB. */
function pageFiller(): string {
  const repeat = (count: number, part: (n: number) => string): string =>
    Array.from({ length: count }, (_, n) => part(n)).join('');
  const menu = repeat(150, (n) => `<li class="menu-item"><a href="/category/range-${n % 20}">Range ${n % 20}</a></li>`);
  const prose = repeat(
    200,
    (n) =>
      `<div class="note"><p>Care note ${n}: oil the wood twice a year, and keep it out of direct sun and away from radiators.</p></div>`,
  );
  const markup = `<footer><nav><ul>${menu}</ul></nav>${prose}</footer>`;
  const script = repeat(2_000, (n) => `function track${n}(e){return queue.push([${n},e.type])};`);
  return `${markup}<script>/*${script.slice(0, 99_400 - markup.length)}*/</script>`;
}

export async function measureLargeCatalogue({ bench, note }: Context): Promise<Row[]> {
  const extra = pageFiller();
  const crawl = async (count: number): Promise<CrawlFigures> => {
    const site = catalogueSite(shopProducts(count), {
      categories: 20,
      perPage: 48,
      withSitemap: true,
      renderProduct: (product) => productPage(product, { extra }),
    });
    const figures = await onHosts({ hosts: 1 }, site, ([shop]) => {
      const input = { startUrls: [shop?.url('/')], mode: 'catalogue', catalogueName: 'bench', ...UNTHROTTLED };
      return bench.work<CrawlFigures>('shelfvote-crawl', { input });
    });
    requireCount('accepted products', figures.accepted, count);
    note(describeCrawl(figures));
    return figures;
  };
  const small = await crawl(2_000);
  const large = await crawl(20_000);
  return [
    {
      measure: 'Peak memory of a tracked catalogue of 20,000 pages of 100 kB, against 2,000',
      ours: megabytes(large.peakBytes),
      against: megabytes(small.peakBytes),
      result: megabytes(large.peakBytes),
      target: '≤ 1 GB',
      isMet: large.peakBytes <= 1e9,
    },
    {
      measure: 'Time for those 20,000 products, against 2,000',
      ours: `${large.seconds.toFixed(1)} s`,
      against: `${small.seconds.toFixed(1)} s`,
      result: times(large.seconds / small.seconds),
      target: '≤ 11×',
      isMet: large.seconds / small.seconds <= 11,
      cost: { of: 'Plain pages of 100 kB, with change tracking', coreSeconds: large.cpuSeconds / large.pages },
    },
  ];
}
