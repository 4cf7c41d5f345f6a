/** A list that is cheap to take from at either end, which an array of a million URLs is not. */
export class Queue<Item> {
  private items: (Item | undefined)[] = [];
  private head = 0;

  get size(): number {
    return this.items.length - this.head;
  }

  push(item: Item): void {
    this.items.push(item);
  }

  takeFirst(): Item | undefined {
    if (this.size === 0) return undefined;
    const item = this.items[this.head];
    this.items[this.head++] = undefined;
    if (this.head * 2 >= this.items.length) [this.items, this.head] = [this.items.slice(this.head), 0];
    return item;
  }

  takeLast(): Item | undefined {
    return this.size === 0 ? undefined : this.items.pop();
  }

  /** Gives the number of items removed. */
  retain(keep: (item: Item) => boolean): number {
    const before = this.size;
    [this.items, this.head] = [this.items.slice(this.head).filter((item) => keep(item as Item)), 0];
    return before - this.size;
  }
}
