import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { productPage, shopProducts } from '../../test/helpers/shop-pages.js';
import { type Context, megabytes, type Row, requireCount } from './measure.js';
import type { Workbench } from './workbench.js';

type PostedPage = { url: string; body: Buffer };

const CALLERS = 8;
const PASSES = 4;
const MEMORY = { calls: 20_000, samples: 20, mostGrowth: 1.15 };

class Server {
  private readonly agent = new Agent({ keepAlive: true });

  constructor(private readonly origin: string) {}

  /** Posts every page, a few at a time, and gives the seconds that it took. */
  async postAll(pages: PostedPage[]): Promise<number> {
    const startedAt = performance.now();
    const waiting = pages.values();
    let answered = 0;
    const postNext = async (): Promise<void> => {
      for (const { url, body } of waiting) {
        if (JSON.parse(await this.call(`/extract?url=${encodeURIComponent(url)}`, body)).status) answered++;
      }
    };
    await Promise.all(Array.from({ length: CALLERS }, postNext));
    requireCount('extractions', answered, pages.length);
    return (performance.now() - startedAt) / 1000;
  }

  async residentBytes(): Promise<number> {
    return Number(/^shelfvote_resident_memory_bytes (\d+)/m.exec(await this.call('/metrics'))?.[1]);
  }

  private async call(path: string, body?: Buffer): Promise<string> {
    const headers = { 'content-type': 'text/html; charset=utf-8' };
    const outgoing = request(this.origin + path, { method: body ? 'POST' : 'GET', agent: this.agent, headers });
    return text((await once(outgoing.end(body), 'response'))[0]);
  }
}

async function withServer<Result>(bench: Workbench, work: (server: Server) => Promise<Result>): Promise<Result> {
  const env = { ...process.env, SHELFVOTE_TOKEN: '' };
  const child = spawn(process.execPath, [join(bench.folder, 'dist/cli/bin.js'), 'serve', '--port', '0'], { env });
  try {
    const [said] = await once(child.stderr, 'data');
    const origin = /http:\S+/.exec(String(said))?.[0];
    if (!origin) throw new Error(String(said));
    return await work(new Server(origin));
  } finally {
    child.kill('SIGKILL');
  }
}

/** The first pass pays for compiling. */
const medianWhenWarm = (rates: number[]): number => rates.slice(1).sort((a, b) => a - b)[(PASSES - 1) >> 1] as number;

export async function measureServiceRate({ bench, pages, note }: Context): Promise<Row[]> {
  const cores = availableParallelism();
  const bodies = pages.map(({ url, html }) => ({ url, body: Buffer.from(html) }));
  // Each thread compiles for itself, so it gets as many pages as each of the library's processes does.
  const posted = Array.from({ length: cores }, () => bodies).flat();
  const libraryRate = async (): Promise<number> =>
    medianWhenWarm(await bench.work('library-rate', { pages, passes: PASSES }));
  const alone = await libraryRate();
  const onEveryCore = (await Promise.all(Array.from({ length: cores }, libraryRate))).reduce((sum, rate) => sum + rate);
  const served = await withServer(bench, async (server) => {
    const rates: number[] = [];
    for (let pass = 0; pass < PASSES; pass++) rates.push(posted.length / (await server.postAll(posted)));
    return medianWhenWarm(rates);
  });
  note(`The library in one process, with the other cores idle: ${alone.toFixed(1)} pages/s`);
  return [
    {
      measure: 'Pages posted to the service, against the library in a process on each core',
      ours: `${served.toFixed(1)} pages/s`,
      against: `${onEveryCore.toFixed(1)} pages/s`,
      result: `${Math.round((100 * served) / onEveryCore)}%`,
      target: '≥ 80%',
      isMet: served / onEveryCore >= 0.8,
    },
  ];
}

export async function measureServiceMemory({ bench, note }: Context): Promise<Row[]> {
  const extra = `<footer>${'<p>Oil the wood twice a year, and keep it out of the sun.</p>'.repeat(300)}</footer>`;
  const products = shopProducts(MEMORY.calls);
  const perSample = MEMORY.calls / MEMORY.samples;
  const samples = await withServer(bench, async (server) => {
    const bytes: number[] = [];
    for (let from = 0; from < MEMORY.calls; from += perSample) {
      // Every call names another host, so that anything kept by host would show.
      const pages = products.slice(from, from + perSample).map((product) => ({
        url: `https://${product.sku}.example${product.path}`,
        body: Buffer.from(productPage(product, { extra })),
      }));
      await server.postAll(pages);
      bytes.push(await server.residentBytes());
    }
    return bytes;
  });
  note(`After each ${perSample} calls: ${samples.map(megabytes).join(', ')}`);
  const quarter = MEMORY.samples / 4;
  const [early, late] = [Math.max(...samples.slice(0, quarter)), Math.max(...samples.slice(-quarter))];
  return [
    {
      measure: "The service's memory in the last quarter of 20,000 calls, against the first",
      ours: megabytes(late),
      against: megabytes(early),
      result: `${Math.round((100 * late) / early)}%`,
      target: '≤ 115%',
      isMet: late / early <= MEMORY.mostGrowth,
    },
  ];
}
