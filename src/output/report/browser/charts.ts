import type { Markup } from './markup.js';
import * as markup from './markup.js';

const { html, moment } = markup;

/** A time, and the value from then on. `null` breaks the line. */
export type Point = [at: string, value: number | null];

export interface Line {
  label: string;
  points: Point[];
  /** The user's own price, which is drawn dashed. */
  isOwn?: boolean;
}

interface Frame {
  x(at: string): number;
  y(value: number): number;
  from: string;
  until: string;
  low: number;
  high: number;
}

const SPARK = { width: 84, height: 24, inset: 3 };
const CHART = { height: 190, left: 62, right: 14, top: 14, bottom: 26, colours: 6 };
const DECIMALS = { usual: 2, most: 6 };

/** `null` when there is nothing to draw. `range` fixes the scale, so that a flat line means no change. */
function frameOf(
  points: Point[],
  box: [left: number, top: number, right: number, bottom: number],
  range?: [number, number],
): Frame | null {
  const times = points.map(([at]) => at).sort();
  const values = points.flatMap(([, value]) => value ?? []);
  const [from, until] = [times[0], times.at(-1)];
  if (!from || !until || values.length === 0) return null;
  const [low, high] = range ?? [Math.min(...values), Math.max(...values)];
  const [left, top, right, bottom] = box;
  const span = Date.parse(until) - Date.parse(from);
  const round = (place: number): number => Math.round(place * 10) / 10;
  return {
    x: (at) => round(span === 0 ? right : left + ((Date.parse(at) - Date.parse(from)) / span) * (right - left)),
    y: (value) => round(high === low ? (top + bottom) / 2 : bottom - ((value - low) / (high - low)) * (bottom - top)),
    from,
    until,
    low,
    high,
  };
}

/** A price holds until the next one, so the line goes in steps. */
function stepPath(points: Point[], { x, y }: Frame): string {
  return points
    .map(([at, value], index) => {
      const isDrawing = index > 0 && points[index - 1]?.[1] !== null;
      if (value === null) return isDrawing ? `H${x(at)}` : '';
      return isDrawing ? `H${x(at)}V${y(value)}` : `M${x(at)},${y(value)}`;
    })
    .join('');
}

/** A line small enough for a table's cell. Its title has the first and last values, with their dates. */
export function sparkline(
  { label, points }: Line,
  format: (value: number) => string,
  range?: [number, number],
): Markup | null {
  const { width, height, inset } = SPARK;
  const known = points.filter((point): point is [string, number] => point[1] !== null);
  const frame = frameOf(points, [inset, inset, width - inset, height - inset], range);
  const [first, last] = [known[0], known.at(-1)];
  if (!frame || !first || !last || first === last) return null;
  const dated = ([at, value]: [string, number]): string => `${format(value)} on ${moment(at, 'day')}`;
  return html`<svg class="spark" viewBox="0 0 ${width} ${height}" role="img"><title>${label}: from ${dated(first)} to ${dated(last)}</title><path d="${stepPath(points, frame)}"/><circle cx="${frame.x(last[0])}" cy="${frame.y(last[1])}" r="2.2"/></svg>`;
}

/** Prices over time, with the same figures below it as text. Each line goes on to `until`. */
export function priceChart(
  lines: Line[],
  until: string,
  width: number,
  format: (value: number) => string,
): Markup | null {
  const { height, left, right, top, bottom, colours } = CHART;
  const extended = lines.map(({ points }): Point[] => [...points, [until, points.at(-1)?.[1] ?? null]]);
  const frame = frameOf(extended.flat(), [left, top, width - right, height - bottom]);
  if (!frame) return null;
  const { x, y, low, high } = frame;
  const isOneDay = moment(frame.from, 'day') === moment(frame.until, 'day');
  const date = (at: string): string => (isOneDay ? moment(at) : moment(at, 'day'));
  const tone = (line: Line, index: number): string => (line.isOwn ? 'own' : `line-${index % colours}`);
  const levels = [...new Set([low, high])].map(
    (value) =>
      html`<path class="grid" d="M${left},${y(value)}H${width - right}"/><text x="${left - 8}" y="${y(value) + 4}" text-anchor="end">${format(value)}</text>`,
  );
  const drawn = lines.map((line, index) => {
    const dots = line.points.map(
      ([at, value]) =>
        value !== null &&
        !line.isOwn &&
        html`<circle cx="${x(at)}" cy="${y(value)}" r="3.5"><title>${line.label}: ${format(value)} on ${date(at)}</title></circle>`,
    );
    return html`<g class="${tone(line, index)}"><path d="${stepPath(extended[index] ?? [], frame)}"/>${dots}</g>`;
  });
  const figures = lines.map((line, index) => {
    const steps = line.points.map(
      ([at, value]) =>
        html`<span>${line.isOwn ? 'now' : date(at)} <b>${value === null ? 'not on sale' : format(value)}</b></span>`,
    );
    return html`<p><span><i class="${tone(line, index)}"></i><bdi>${line.label}</bdi></span>${steps}</p>`;
  });
  return html`<figure class="chart"><svg viewBox="0 0 ${width} ${height}" role="img" aria-label="Price history">${levels}${
    frame.from !== frame.until && html`<text x="${left}" y="${height - 4}">${date(frame.from)}</text>`
  }<text x="${width - right}" y="${height - 4}" text-anchor="end">${date(frame.until)}</text>${drawn}</svg><figcaption>${figures}</figcaption></figure>`;
}

/** Writes amounts with as many decimals as `price` has. */
export function amountsLike(price: string | null): (value: number) => string {
  const decimals = Math.min(price === null ? DECIMALS.usual : (price.split('.')[1]?.length ?? 0), DECIMALS.most);
  return (value) => value.toFixed(decimals);
}

export const IN_BROWSER = { SPARK, CHART, DECIMALS, frameOf, stepPath, sparkline, priceChart, amountsLike };
