const MOST_ENTRIES = 10_000;

/** Keeps each value for a fixed time. Past its size limit it drops the oldest, so a long run's memory stays bounded. */
export class ExpiringMap<Value> {
  private readonly entries = new Map<string, { value: Value; until: number }>();

  constructor(private readonly keptMillis: number) {}

  get(key: string): Value | undefined {
    const entry = this.entries.get(key);
    return entry && entry.until > performance.now() ? entry.value : undefined;
  }

  set(key: string, value: Value): Value {
    this.entries.delete(key);
    this.entries.set(key, { value, until: performance.now() + this.keptMillis });
    const [oldest = key] = this.entries.keys();
    if (this.entries.size > MOST_ENTRIES) this.entries.delete(oldest);
    return value;
  }

  delete(key: string): void {
    this.entries.delete(key);
  }
}
