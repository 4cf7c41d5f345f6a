import { Queue } from '../jobs/queue.js';
import type { Lead, Verdict } from './lesson.js';
import { namesProducts } from './url-forms.js';

/** A URL that discovery has found and not yet asked for. */
export interface Prospect {
  url: string;
  inputUrl: string;
  lead: Lead;
  shape: string;
}

/** The URLs of one shape that were found in one way. They tend to be worth the same. */
interface Trail {
  lead: Lead;
  shape: string;
  waiting: Queue<Prospect>;
  /** Pages in a row that brought no new product. */
  barren: number;
  hasPaid: boolean;
}

/** Lower goes first. From `doubtful` on, a trail waits until nothing better is waiting or under way. */
const RANK = { variant: 0, product: 1, card: 2, listed: 3, listing: 4, doubtful: 5, exploring: 6, dropped: 7 } as const;
/** Barren pages in a row after which a trail loses its rank, and after which a sitemap's section is dropped. */
const BARREN = { toDoubt: 3, toDemote: 15, toDrop: 25 };
/** Barren pages in a row that end the exploring of a shop. Filters, sort orders and calendars share them. */
const EXPLORING_BUDGET = 40;
const MOST_TRAILS = 300;
const MOST_WAITING_LINKS = 5_000;
const SHAPE_PAGES_TO_JUDGE = 4;

/** Decides which of a shop's URLs to ask for next, and which never, from what those before them gave. */
export class Backlog {
  private readonly trails = new Map<string, Trail>();
  private readonly shapes = new Map<string, { pages: number; products: number }>();
  private readonly underWay = new Map<Prospect, number>();
  private exploredInVain = 0;
  private hasProducts = false;

  get sizeUnderWay(): number {
    return this.underWay.size;
  }

  /** The waiting URLs that are likely to be asked for. */
  get sizeWaiting(): number {
    return this.count((trail) => this.rankOf(trail) < RANK.exploring);
  }

  /** Links that were laid out as products, and were left when their like kept giving nothing. */
  get abandonedCards(): number {
    return this.count(({ lead, hasPaid }) => lead === 'card' && hasPaid);
  }

  /** `false` when too many links of its kind are waiting already. */
  add(prospect: Prospect): boolean {
    const { waiting } = this.trailOf(prospect);
    if (prospect.lead === 'link' && waiting.size >= MOST_WAITING_LINKS && !this.isProductShape(prospect.shape))
      return false;
    waiting.push(prospect);
    return true;
  }

  /** `productsOnly` holds back the rest, as while a sitemap may yet list them. */
  take(productsOnly: boolean, isNeeded: (prospect: Prospect) => boolean): Prospect | null {
    const best = this.bestTrail();
    if (!best) return null;
    const rank = this.rankOf(best);
    if (!this.mayStart(rank, productsOnly)) return null;
    // A trail that gives nothing is tried from both ends: deep pages, or a sitemap's last entries, may differ.
    const next = (): Prospect | undefined => (best.barren % 2 ? best.waiting.takeLast() : best.waiting.takeFirst());
    for (let prospect = next(); prospect; prospect = next()) {
      if (!isNeeded(prospect)) continue;
      this.underWay.set(prospect, rank);
      return prospect;
    }
    return this.take(productsOnly, isNeeded);
  }

  finish(prospect: Prospect): void {
    this.underWay.delete(prospect);
  }

  learn({ lead, shape }: { lead?: Lead; shape: string }, verdict: Verdict): void {
    const trail = lead && this.trailOf({ lead, shape });
    // Dead links can be endless too, but an outage says nothing about a trail that has earned its rank.
    const wasExploring = trail && this.rankOf(trail) === RANK.exploring;
    if (verdict === 'unknown' && !wasExploring) return;
    const hasPaid = verdict === 'product' || verdict === 'fruitful';
    if (wasExploring) this.exploredInVain = hasPaid ? 0 : this.exploredInVain + 1;
    if (trail) {
      trail.barren = hasPaid ? 0 : trail.barren + 1;
      trail.hasPaid ||= hasPaid;
    }
    if (verdict === 'unknown') return;
    const { pages, products } = this.shapes.get(shape) ?? { pages: 0, products: 0 };
    const isProduct = verdict === 'product' || verdict === 'repeat';
    this.shapes.set(shape, { pages: pages + 1, products: products + Number(isProduct) });
    this.hasProducts ||= isProduct;
  }

  /** By the pages of this shape so far, or while there are few, by its words. */
  isProductShape(shape: string): boolean {
    const { pages = 0, products = 0 } = this.shapes.get(shape) ?? {};
    if (products > 0) return products * 2 >= pages;
    return pages < SHAPE_PAGES_TO_JUDGE && namesProducts(shape);
  }

  /** Whether cards of this shape have not yet proved to be something else, such as a calendar's days. */
  trustsCards(shape: string): boolean {
    return (this.trails.get(`card ${shape}`)?.barren ?? 0) < BARREN.toDemote;
  }

  private mayStart(rank: number, productsOnly: boolean): boolean {
    if (rank <= RANK.listed) return true;
    if (productsOnly || rank === RANK.dropped) return false;
    if (rank < RANK.doubtful) return true;
    // Otherwise a filter could show a listing's products before the listing does, and seem to be worth following.
    const ranks = [...this.underWay.values()];
    if (ranks.some((other) => other === RANK.listing)) return false;
    const exploring = ranks.filter((other) => other === RANK.exploring).length;
    return rank === RANK.doubtful || this.exploredInVain + exploring < EXPLORING_BUDGET;
  }

  private rankOf({ lead, shape, barren, hasPaid }: Trail): number {
    if (lead === 'variant' && barren < BARREN.toDemote) return RANK.variant;
    if (lead === 'next') return RANK.listing;
    if (barren < BARREN.toDemote && this.isProductShape(shape)) return RANK.product;
    if (lead === 'listed') {
      if (barren < BARREN.toDoubt) return RANK.listed;
      // Only a section of its own, such as `/blog/*`: in a flat shop, products and articles have one shape.
      const isIdleSection =
        !hasPaid && barren >= BARREN.toDrop && /^\/[^*#/]{3,}\//.test(shape) && !namesProducts(shape);
      return isIdleSection && this.hasProducts ? RANK.dropped : RANK.doubtful;
    }
    if (lead === 'link' || barren >= BARREN.toDemote) return RANK.exploring;
    return lead === 'card' ? RANK.card : RANK.listing;
  }

  private bestTrail(): Trail | undefined {
    let best: Trail | undefined;
    let bestOrder = Infinity;
    for (const trail of this.trails.values()) {
      if (trail.waiting.size === 0) continue;
      // Each parameter is one more filter, so of two equal trails the plainer goes first.
      const order = this.rankOf(trail) * 1e9 + trail.barren * 10 + trail.shape.split(/[?&]/).length * 15;
      if (order < bestOrder) [best, bestOrder] = [trail, order];
    }
    return best;
  }

  private trailOf({ lead, shape }: { lead: Lead; shape: string }): Trail {
    const hasRoom = this.trails.size < MOST_TRAILS || this.trails.has(`${lead} ${shape}`);
    const key = `${lead} ${hasRoom ? shape : '*'}`;
    const trail = this.trails.get(key) ?? {
      lead,
      shape: hasRoom ? shape : '*',
      waiting: new Queue(),
      barren: 0,
      hasPaid: false,
    };
    this.trails.set(key, trail);
    return trail;
  }

  private count(test: (trail: Trail) => boolean): number {
    return [...this.trails.values()].filter(test).reduce((sum, { waiting }) => sum + waiting.size, 0);
  }
}
