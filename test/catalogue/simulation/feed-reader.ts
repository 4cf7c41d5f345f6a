import type { Change, Offer } from '../../../src/model/change.js';
import { brief } from '../wares.js';
import type { Item } from './simulated-shop.js';

const HEALTHY_RUNS_ALLOWED = 2;

const offerOf = ({ price, soldOut, removedAs }: Item): Offer | null =>
  removedAs ? null : { price, currency: 'EUR', availability: soldOut ? 'OutOfStock' : 'InStock' };
const isSame = (a: unknown, b: unknown) => JSON.stringify(a ?? null) === JSON.stringify(b ?? null);

/** A user who applies each change row in order, checked against what the shop really sells. */
export class FeedReader {
  readonly falseRows: string[] = [];
  readonly lateChanges: string[] = [];
  rowCount = 0;
  /** How many changes had arrived by the end of their first healthy run, and how many took a second. */
  readonly arrivals = { byFirstRun: 0, bySecondRun: 0 };
  private readonly held = new Map<string, Offer>();
  private readonly removed = new Map<string, Offer>();
  /** Each product's true offer, and the healthy runs since it became that. `null` once the user has it. */
  private readonly truth = new Map<string, { offer: Offer | null; healthyRuns: number | null }>();

  holds({ path }: Item) {
    return this.held.has(path);
  }

  read(day: string, rows: Change[], items: Item[], wasHealthy: boolean) {
    for (const item of items) {
      const offer = offerOf(item);
      const earlier = this.truth.get(item.path);
      if (!earlier || !isSame(earlier.offer, offer)) this.truth.set(item.path, { offer, healthyRuns: 0 });
    }
    const returned = new Map<string, Offer>();
    for (const row of rows) if (!this.apply(row, returned)) this.falseRows.push(`${day}: ${brief(row)} (${row.url})`);
    this.rowCount += rows.length;
    for (const [path, old] of returned) {
      if (old.price !== this.held.get(path)?.price)
        this.lateChanges.push(`${day}: ${path} returned without its price row`);
    }
    this.checkArrivals(day, wasHealthy);
  }

  /** Gives whether the row is true. `returned` has the offers that today's returning products are compared with. */
  private apply({ change, url, before, after }: Change, returned: Map<string, Offer>): boolean {
    const path = new URL(url).pathname;
    const held = this.held.get(path);
    const real = this.truth.get(path);
    if (!real || !isSame(after, real.offer)) return false;
    if (change === 'removed') {
      this.held.delete(path);
      if (held) this.removed.set(path, held);
      return held !== undefined && isSame(before, held);
    }
    if (!after) return false;
    if (change === 'new') {
      const old = this.removed.get(path);
      if (old) returned.set(path, old);
      this.held.set(path, after);
      return !held;
    }
    const last = returned.get(path) ?? held;
    if (!last) return false;
    (returned.has(path) ? returned : this.held).set(path, { ...last, [change]: after[change] });
    return before?.[change] === last[change] && before?.[change] !== after[change];
  }

  private checkArrivals(day: string, wasHealthy: boolean) {
    for (const [path, real] of this.truth) {
      if (real.healthyRuns === null) continue;
      if (wasHealthy) real.healthyRuns++;
      const hasArrived = isSame(this.held.get(path), real.offer);
      if (hasArrived) this.arrivals[real.healthyRuns <= 1 ? 'byFirstRun' : 'bySecondRun']++;
      else if (real.healthyRuns >= HEALTHY_RUNS_ALLOWED) this.lateChanges.push(`${day}: ${path}`);
      else continue;
      real.healthyRuns = null;
    }
  }
}
