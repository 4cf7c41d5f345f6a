/** Keeps the `size` items that sort first, out of a stream of any length. */
export class TopList<Item> {
  private items: Item[] = [];

  constructor(
    private readonly size: number,
    private readonly compare: (a: Item, b: Item) => number,
  ) {}

  add(item: Item): void {
    if (this.items.push(item) >= this.size * 1.5) this.sorted();
  }

  /** Equal items stay in the order in which they came. */
  sorted(): Item[] {
    this.items.sort(this.compare).length = Math.min(this.items.length, this.size);
    return this.items;
  }
}
