/** Lets a number of callers in at a time, in the order they came. */
export class Semaphore {
  private readonly waiting: (() => void)[] = [];

  constructor(private free: number) {}

  async enter(): Promise<void> {
    if (--this.free < 0) await new Promise<void>((resolve) => this.waiting.push(resolve));
  }

  leave(): void {
    this.free++;
    this.waiting.shift()?.();
  }

  async run<Result>(task: () => Promise<Result>): Promise<Result> {
    await this.enter();
    return task().finally(() => this.leave());
  }
}
