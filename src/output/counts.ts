const FOUR_DECIMALS = 10_000;
/** A smaller share would be rounded to 0%. */
const HALF_A_PERCENT = 0.005;

/** Numbers by name. A missing name counts as zero. */
export type Counts<Name extends string> = Partial<Record<Name, number>>;

export function increment<Name extends string>(counts: Counts<Name>, name: Name, by = 1): void {
  counts[name] = (counts[name] ?? 0) + by;
}

/** Adds every number in `more` to the number of the same name in `total`, through nested objects. */
export function addCounts<Shape extends object>(total: Shape, more: Shape): Shape {
  const sums = total as Record<string, unknown>;
  for (const [name, value] of Object.entries(more)) {
    const sum = sums[name];
    sums[name] = typeof value === 'number' ? Number(sum ?? 0) + value : addCounts(sum ?? {}, value);
  }
  return total;
}

export function zeroCounts<Name extends string>(names: readonly Name[]): Record<Name, number> {
  return Object.fromEntries(names.map((name) => [name, 0])) as Record<Name, number>;
}

/** `part` out of `whole` to four decimals, or 0 when `whole` is 0. */
export function shareOf(part: number, whole: number): number {
  return whole === 0 ? 0 : Math.round((part / whole) * FOUR_DECIMALS) / FOUR_DECIMALS;
}

export function countOf(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function percent(share: number): string {
  return share > 0 && share < HALF_A_PERCENT ? '<1%' : `${Math.round(share * 100)}%`;
}
