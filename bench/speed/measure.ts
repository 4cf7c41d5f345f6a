import type { Workbench } from './workbench.js';

export interface CorpusPage {
  /** As the label gives it. */
  url: string;
  html: string;
}

export interface Context {
  bench: Workbench;
  pages: CorpusPage[];
  /** Says what is being measured, or a figure behind a row, on standard error. */
  note(text: string): void;
}

export interface Row {
  measure: string;
  ours: string;
  against: string;
  result: string;
  target: string;
  isMet: boolean;
  /** What this row says about the cost of a page, for the estimate. */
  cost?: { of: string; coreSeconds: number };
}

/** What the crawling workers print. Seconds leave out the process's start and its imports. */
export interface CrawlFigures {
  pages: number;
  accepted: number;
  seconds: number;
  cpuSeconds: number;
  peakBytes: number;
}

export const times = (ratio: number): string => `${ratio.toFixed(2)}×`;
export const pagesPerSecond = ({ pages, seconds }: CrawlFigures): number => pages / seconds;
export const rate = (figures: CrawlFigures): string => `${pagesPerSecond(figures).toFixed(1)} pages/s`;
export const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`;

export function describeCrawl(figures: CrawlFigures): string {
  const cpu = ((figures.cpuSeconds / figures.pages) * 1000).toFixed(1);
  return `${figures.pages} pages in ${figures.seconds.toFixed(1)} s, ${cpu} ms of CPU a page, peak ${megabytes(figures.peakBytes)}`;
}

/** A side that skipped work would look fast. */
export function requireCount(what: string, count: number, expected: number): void {
  if (count !== expected) throw new Error(`Expected ${expected} ${what}, but there were ${count}.`);
}

/** Runs the sides in turns, and gives each side's median run. */
export async function inTurns<Sides extends (() => Promise<CrawlFigures>)[]>(
  rounds: number,
  ...sides: Sides
): Promise<{ [Side in keyof Sides]: CrawlFigures }> {
  const runs = sides.map((): CrawlFigures[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, side] of sides.entries()) runs[index]?.push(await side());
  }
  const medians = runs.map((side) => side.sort((a, b) => a.seconds - b.seconds)[Math.floor(side.length / 2)]);
  return medians as { [Side in keyof Sides]: CrawlFigures };
}
