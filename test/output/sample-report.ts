import { renderReport } from '../../src/output/report/report.js';
import { Schedule, visit } from '../catalogue/visits.js';
import { type Ware, wares } from '../catalogue/wares.js';

const DAYS = 12;
const scaled = ({ price }: Ware, factor: number) => (Number(price) * factor).toFixed(2);

/** What each invented shop does to its nth product on a day. */
const SHOPS: Record<string, [count: number, edit: (ware: Ware, n: number, day: number) => Partial<Ware> | null]> = {
  'woodshop.example': [24, (ware, n, day) => (n < (day - 9) * 3 ? { plugin: { price: scaled(ware, 1 / 1.19) } } : {})],
  'homeware.example': [18, (_, n, day) => (day === DAYS && n > 3 ? { sources: 'visible' } : {})],
  'joinery.example': [
    30,
    (ware, n, day) => (day < DAYS || n > 2 ? {} : n === 2 ? { soldOut: true } : { price: scaled(ware, 0.85 + n / 4) }),
  ],
  'timber.example': [14, (_, n, day) => (n > 5 + day || (day === 6 && n > 2) || (day === DAYS && n === 0) ? null : {})],
};

/** The results of the last of some daily runs over four invented shops. */
export async function sampleResults(setTime: (date: Date) => void) {
  const schedule = new Schedule({ catalogueName: 'furniture' });
  let last: Awaited<ReturnType<Schedule['run']>>;
  for (let day = 1; day <= DAYS; day++) {
    setTime(new Date(Date.UTC(2026, 2, day, 6)));
    const pages = Object.entries(SHOPS).flatMap(([host, [count, edit]], index) =>
      wares(count, index * 13).map((ware, n) => {
        const [edits, origin] = [edit(ware, n, day), `https://${host}`];
        return edits ? visit({ ...ware, ...edits }, { origin }) : { path: ware.path, origin };
      }),
    );
    last = await schedule.run(pages);
  }
  const { summary, results } = last;
  return { summary, findings: results.findings, html: renderReport(summary, results.findings) };
}
