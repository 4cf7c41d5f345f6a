import { type ChildProcess, spawn } from 'node:child_process';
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
/** A shared machine changes its speed by a third within a minute, so the two sides take turns of a few seconds. */
const PAGES_A_TURN = 80;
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

/** Has a process of the library read some of its pages, and gives the seconds that it took. */
function secondsToRead(library: ChildProcess, from: number, to: number): Promise<number> {
  return new Promise((resolve, reject) => {
    const fail = (): void => reject(new Error("The library's process ended."));
    library.once('exit', fail).once('message', (seconds) => {
      library.off('exit', fail);
      resolve(seconds as number);
    });
    library.send({ from, to });
  });
}

/** In pages a second. */
type Rates = { served: number; onEveryCore: number };

async function ratesOfPass(server: Server, libraries: ChildProcess[], pages: PostedPage[]): Promise<Rates> {
  let serverSeconds = 0;
  let librarySeconds = libraries.map(() => 0);
  for (let from = 0; from < pages.length; from += PAGES_A_TURN) {
    const to = from + PAGES_A_TURN;
    const turn = await Promise.all(libraries.map((library) => secondsToRead(library, from, to)));
    librarySeconds = librarySeconds.map((seconds, n) => seconds + (turn[n] as number));
    // Each thread compiles for itself, so it gets as many pages as each of the library's processes does.
    serverSeconds += await server.postAll(libraries.flatMap(() => pages.slice(from, to)));
  }
  return {
    served: (libraries.length * pages.length) / serverSeconds,
    onEveryCore: librarySeconds.reduce((rate, seconds) => rate + pages.length / seconds, 0),
  };
}

export async function measureServiceRate({ bench, pages, note }: Context): Promise<Row[]> {
  const bodies = pages.map(({ url, html }) => ({ url, body: Buffer.from(html) }));
  const libraries = Array.from({ length: availableParallelism() }, () => bench.startWorker('library-rate', { pages }));
  const passes: Rates[] = [];
  try {
    await withServer(bench, async (server) => {
      while (passes.length < PASSES) passes.push(await ratesOfPass(server, libraries, bodies));
    });
    const pairs = passes.map(({ served, onEveryCore }) => `${served.toFixed(1)} / ${onEveryCore.toFixed(1)}`);
    note(`service / library: ${pairs.join(', ')} pages/s, pass by pass`);
    const alone = pages.length / (await secondsToRead(libraries[0] as ChildProcess, 0, pages.length));
    note(`The library in one process, with the other cores idle: ${alone.toFixed(1)} pages/s`);
  } finally {
    for (const library of libraries) library.kill();
  }
  // The first pass pays for compiling. Of the rest, the median ratio counts.
  const warm = passes.slice(1).sort((a, b) => a.served / a.onEveryCore - b.served / b.onEveryCore);
  const { served, onEveryCore } = warm[warm.length >> 1] as Rates;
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
