import { percent } from '../counts.js';
import { html, type Markup } from './html.js';

const WIDTH = 84;
const HEIGHT = 24;
const INSET = 3;

/** A line through one value a run. The scale is fixed, from 0 to `top`, so that a flat line means no change. */
export function sparkline(
  values: readonly (number | null)[],
  { label, top = 1, format = percent }: { label: string; top?: number; format?: (value: number) => string },
): Markup | null {
  const points = values.flatMap((value, run) => (value === null ? [] : [{ value, run }]));
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || first === last) return null;
  const x = (run: number): string => (INSET + (run / (values.length - 1)) * (WIDTH - 2 * INSET)).toFixed(1);
  const y = (value: number): string => (HEIGHT - INSET - (value / (top || 1)) * (HEIGHT - 2 * INSET)).toFixed(1);
  const line = points.map(({ run, value }) => `${x(run)},${y(value)}`).join(' ');
  const description = `${label} over ${values.length} runs: from ${format(first.value)} to ${format(last.value)}`;
  return html`<svg class="spark" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img"><title>${description}</title><polygon points="${x(first.run)},${HEIGHT} ${line} ${x(last.run)},${HEIGHT}"/><polyline points="${line}"/><circle cx="${x(last.run)}" cy="${y(last.value)}" r="2.2"/></svg>`;
}

/** One bar, split in proportion to the parts. */
export function stackedBar(parts: readonly { name: string; count: number }[]): Markup {
  const shown = parts.filter(({ count }) => count > 0);
  return html`<div class="bar" aria-hidden="true">${shown.map(({ name, count }) => html`<i class="${name}" style="flex:${count}"></i>`)}</div>`;
}
