/** The list may grow to this multiple of its size before it is sorted and cut, so that sorts are rare. */
const GROWTH_BEFORE_SORT = 1.5;

/** Keeps the `size` items that sort first, out of a stream of any length. */
export class TopList<Item> {
  private items: Item[] = [];

  constructor(
    private readonly size: number,
    private readonly compare: (a: Item, b: Item) => number,
  ) {}

  add(item: Item): void {
    if (this.items.push(item) >= this.size * GROWTH_BEFORE_SORT) this.sorted();
  }

  /** Equal items stay in the order in which they came. */
  sorted(): Item[] {
    this.items.sort(this.compare).length = Math.min(this.items.length, this.size);
    return this.items;
  }
}
