import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { parseSettings } from '../../../src/config/input.js';
import { Frontier, type Visit } from '../../../src/crawl/gate/frontier.js';
import { Robots } from '../../../src/crawl/gate/robots.js';
import { startJob } from '../../../src/crawl/jobs/start-jobs.js';

// The real frontier and gates on a fake clock, so that minutes of waiting take none.
beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

type Answer = { status: number; headers?: Record<string, string> } | 'stall';
const SHOPIFY = { 'powered-by': 'Shopify' };
const jobFor = (inputUrl: string) => startJob('start', { inputUrl, userData: null });
const urlsOf = (host: string, count: number) => Array.from({ length: count }, (_, n) => `https://${host}/p${n}`);

function frontierWith(input: object = {}) {
  const settings = parseSettings({ respectRobotsTxt: false, ...input });
  const robots = new Robots(settings);
  return { frontier: new Frontier(settings, () => undefined, robots), robots, slots: settings.maxConcurrency };
}

/** Crawls for up to an hour, with every answer taking 100 ms. */
async function simulate(urls: string[], server: (host: string) => Answer, input: object = {}) {
  const { frontier, slots } = frontierWith(input);
  const began = performance.now();
  const log: { host: string; secs: number; status: number }[] = [];
  let [free, lost] = [slots, 0];
  const finish = (visit: Visit, answer: Exclude<Answer, 'stall'>, askedAt: number) => {
    const { gate, attempt, job } = visit;
    const response = { url: attempt.url, headers: {}, body: Buffer.alloc(0), ...answer };
    gate.observe(response);
    if (answer.status === 200) gate.answered();
    else {
      gate.throttled(response, askedAt);
      if (gate.givenUp || ++attempt.throttles >= gate.throttlesPerJob) lost++;
      else frontier.add(job, 'last');
    }
    free++;
    frontier.leave(visit);
    queueMicrotask(work);
  };
  const work = () => {
    for (let visit: Visit | null; free > 0; ) {
      visit = frontier.take({ total: slots, free });
      if (!visit) return;
      if (visit.gate.givenUp) {
        lost++;
        frontier.leave(visit);
        continue;
      }
      free--;
      const { host } = visit.attempt.url;
      const answer = server(host);
      visit.pass.sent();
      if (answer === 'stall') continue;
      log.push({ host, secs: (performance.now() - began) / 1000, status: answer.status });
      setTimeout(finish, 100, visit, answer, performance.now());
    }
  };
  frontier.onReady = () => queueMicrotask(work);
  for (const url of urls) frontier.add(jobFor(url));
  await vi.advanceTimersByTimeAsync(3600_000);
  const served = log.filter(({ status }) => status === 200);
  return { log, lost, served: served.length, refused: log.length - served.length, secs: log.at(-1)?.secs ?? 0 };
}

/** Allows `limit` requests in each minute, counted from the first. */
function minuteLimiter(limit: number, refusal: Answer, headers = {}) {
  let [since, count] = [-Infinity, 0];
  return (): Answer => {
    if (performance.now() - since > 60_000) [since, count] = [performance.now(), 0];
    return ++count > limit ? refusal : { status: 200, headers };
  };
}

describe('a limit of 30 requests a minute', () => {
  test.each<[string, Answer, number]>([
    ['a bare 429', { status: 429 }, 120],
    ['a 430', { status: 430 }, 120],
    ['a 429 that always asks for one second', { status: 429, headers: { 'retry-after': '1' } }, 120],
    ['a bare 429 to a crawl without a rate', { status: 429 }, 0],
  ])('that answers with %s loses none of 200 pages', async (_, refusal, maxRequestsPerMinutePerHost) => {
    const run = await simulate(urlsOf('shop.example', 200), minuteLimiter(30, refusal), {
      maxRequestsPerMinutePerHost,
    });
    expect([run.served, run.lost]).toEqual([200, 0]);
    // The limit itself makes it take six minutes.
    expect(run.secs).toBeLessThan(10 * 60);
    expect(run.refused).toBeLessThan(60);
  });
});

test('a host that never lets up is given up on after a minute, and one that served pages after three', async () => {
  const never = await simulate(urlsOf('shop.example', 50), () => ({ status: 429 }));
  expect([never.lost, never.refused, Math.floor(never.secs / 60)]).toEqual([50, 7, 1]);
  let requests = 0;
  const once = await simulate(urlsOf('shop.example', 50), () => ({ status: ++requests > 1 ? 429 : 200 }));
  expect([once.lost, once.refused, Math.floor(once.secs / 60)]).toEqual([49, 9, 3]);
});

describe("a platform's hosts", () => {
  test('pause together, and other hosts go on', async () => {
    let requests = 0;
    const { log } = await simulate(
      ['a.example', 'b.example', 'own.example'].flatMap((host) => urlsOf(host, 20)),
      (host) => {
        if (host === 'own.example') return { status: 200 };
        return host === 'a.example' && ++requests === 3
          ? { status: 429, headers: { 'retry-after': '5' } }
          : { status: 200, headers: SHOPIFY };
      },
    );
    const refusedAt = log.find(({ status }) => status === 429)?.secs ?? 0;
    const during = log.filter(({ secs }) => secs > refusedAt + 0.1 && secs < refusedAt + 5);
    expect(new Set(during.map(({ host }) => host))).toEqual(new Set(['own.example']));
  });

  test('lose nothing to a limit that they share, and seldom meet it', async () => {
    const urls = Array.from({ length: 40 }, (_, n) => urlsOf(`shop-${n}.example`, 25)).flat();
    const run = await simulate(urls, minuteLimiter(100, { status: 429 }, SHOPIFY));
    expect([run.served, run.lost]).toEqual([1000, 0]);
    expect(run.refused).toBeLessThan(200);
    expect(run.secs).toBeLessThan(15 * 60);
  });

  test('are not held up for long by one of them that refuses everything', async () => {
    const { log } = await simulate([...urlsOf('closed.example', 20), ...urlsOf('open.example', 40)], (host) => ({
      status: host === 'closed.example' ? 429 : 200,
      headers: SHOPIFY,
    }));
    // At its own rate it takes 20 s.
    expect(log.findLast(({ host }) => host === 'open.example')?.secs).toBeLessThan(25);
  });
});

test('stalled hosts that could fill every slot leave some for a healthy one', async () => {
  const stalled = Array.from({ length: 40 }, (_, n) => urlsOf(`stalled-${n}.example`, 4)).flat();
  const run = await simulate([...stalled, ...urlsOf('shop.example', 40)], (host) =>
    host === 'shop.example' ? { status: 200 } : 'stall',
  );
  expect([run.served, run.secs]).toEqual([40, 19.5]);
});

describe('a frontier that runs for ever', () => {
  const SLOTS = { total: 1, free: 1 };

  test('forgets the hosts that have long been idle', () => {
    const { frontier, robots } = frontierWith({ maxRequestsPerMinutePerHost: 0 });
    const forget = vi.spyOn(robots, 'forget');
    for (let n = 0; n < 2_101; n++) {
      frontier.add(jobFor(`https://shop-${n}.example/`));
      frontier.leave(frontier.take(SLOTS) as Visit);
    }
    expect(forget.mock.calls.flat()).toEqual(Array.from({ length: 100 }, (_, n) => `shop-${n}.example`));
  });

  test('drops a job that is withdrawn, and tries a host again ten minutes after giving it up', () => {
    const { frontier } = frontierWith();
    const [begun, waiting, delayed] = urlsOf('shop.example', 3).map(jobFor);
    frontier.add(begun);
    frontier.add(waiting);
    frontier.addLater(delayed, 1000);
    const { gate } = frontier.take(SLOTS) as Visit;
    expect([[begun, waiting, delayed].map((job) => frontier.withdraw(job)), frontier.size]).toEqual([
      [false, true, true],
      1,
    ]);

    for (let n = 0; n < 20; n++) gate.denied();
    expect(gate.givenUp).not.toBeNull();
    vi.advanceTimersByTime(600_001);
    expect(gate.givenUp).toBeNull();
  });
});
