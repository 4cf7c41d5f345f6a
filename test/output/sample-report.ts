import { Schedule, visit } from '../catalogue/visits.js';
import { type Ware, wares } from '../catalogue/wares.js';
import { conclude } from '../pricing/concluding.js';

const DAYS = 12;
const scaled = ({ price }: Ware, factor: number) => (Number(price) * factor).toFixed(2);
const MUELLER = 'xn--mller-kva.example';

/** What each invented shop does to its nth product on a day. `null` is a page that robots.txt disallows. */
const SHOPS: Record<string, [count: number, edit: (ware: Ware, n: number, day: number) => Partial<Ware> | null]> = {
  'woodshop.example': [6, (ware, n, day) => (day > 9 && n > 2 ? { plugin: { price: scaled(ware, 1 / 1.19) } } : {})],
  'joinery.example': [
    6,
    (ware, n, day) => {
      if (n === 0) return { price: scaled(ware, day === DAYS ? 0.49 : day > 6 ? 1.05 : day > 3 ? 0.9 : 1.1) };
      return day < DAYS || n > 2 ? {} : n === 2 ? { soldOut: true } : { price: scaled(ware, 1.1) };
    },
  ],
  [MUELLER]: [
    3,
    (ware, n, day) => ({ price: scaled(ware, n === 0 && day > 8 ? 0.85 : 0.97), currency: n === 2 ? 'CHF' : 'EUR' }),
  ],
  'timber.example': [2, (_, __, day) => (day === DAYS ? null : {})],
};

const OWN_PRODUCTS = [...wares(3), ...wares(1, 40)].map(({ name, path }, n) => ({
  sku: `OUR-${n + 1}`,
  name,
  price: ['95.00', '99.00', '99.50', '180.00'][n],
  currency: 'EUR',
  urls:
    n < 3
      ? Object.keys(SHOPS)
          .slice(0, 3)
          .map((host) => `https://${host}${path}`)
      : [],
}));

/** The last of some daily runs over four invented shops, with its report. */
export async function sampleResults(setTime: (date: Date) => void) {
  const schedule = new Schedule({ catalogueName: 'furniture' });
  let last: Awaited<ReturnType<Schedule['run']>>;
  for (const day of [1, 4, 7, 9, 10, DAYS]) {
    setTime(new Date(Date.UTC(2026, 2, day, 6)));
    const pages = Object.entries(SHOPS).flatMap(([host, [count, edit]]) =>
      wares(count).map((ware, n) => {
        const [edits, origin] = [edit(ware, n, day), `https://${host}`];
        const refused = { path: ware.path, origin, outcome: 'disallowed' as const };
        return edits ? visit({ ...ware, ...edits }, { origin }) : refused;
      }),
    );
    last = await schedule.run(pages);
  }
  for (const { skipExamples } of last.results.tally.hosts.values()) {
    if (skipExamples.disallowed) skipExamples.disallowed.reason = 'robots.txt disallows it.';
  }
  const settings = schedule.settings();
  return {
    ...(await conclude(schedule.storages, last, settings, OWN_PRODUCTS)),
    findings: last.results.findings,
    settings,
  };
}
