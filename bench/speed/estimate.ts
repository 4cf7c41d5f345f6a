import type { Row } from './measure.js';

const PAGES_A_DAY = 5_000_000;
/** Apify gives a run one core for each 4 GB, and a compute unit is 1 GB for an hour. */
const GIGABYTES_A_CORE = 4;
const HOURS_A_RUN = 12;

/** What five million pages a day would take on Apify, if its cores are as fast as these. */
export function estimateOf(costs: NonNullable<Row['cost']>[]): string[][] {
  const rough = (figure: number): string => figure.toLocaleString('en', { maximumSignificantDigits: 2 });
  return [
    ['Five million a day (estimate)', 'CPU a page', `Runs of ${HOURS_A_RUN} hours`, 'Compute units a day'],
    ...costs.map(({ of, coreSeconds }) => {
      const coreHours = (PAGES_A_DAY * coreSeconds) / 3600;
      const runs = String(Math.ceil(coreHours / HOURS_A_RUN));
      return [of, `${rough(coreSeconds * 1000)} ms`, runs, rough(coreHours * GIGABYTES_A_CORE)];
    }),
  ];
}
