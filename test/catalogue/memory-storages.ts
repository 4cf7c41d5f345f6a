import type { RecordStore, RowStore, Storages } from '../../src/model/storage.js';

export class Killed extends Error {}

/** Storages in memory that count their calls, and can stop dead at any write. */
export class MemoryStorages implements Storages {
  readonly records = new Map<string, Map<string, unknown>>();
  readonly rows = new Map<string, Record<string, unknown>[]>();
  calls = 0;
  writes = 0;
  /** This write is the last to arrive, and its caller does not hear of it. */
  killAtWrite = Number.POSITIVE_INFINITY;
  runStore = this.store('default');

  newRun() {
    this.records.delete('default');
    this.runStore = this.store('default');
  }

  async openStore(name: string) {
    return this.store(name);
  }

  async openDataset(name: string): Promise<RowStore> {
    const rows = this.rows.get(name) ?? [];
    this.rows.set(name, rows);
    return {
      pushData: async (more) => this.write(() => rows.push(...structuredClone(more))),
      getData: async ({ offset, limit }) => {
        this.calls++;
        return { items: rows.slice(offset, offset + limit), total: rows.length };
      },
    };
  }

  keys(store: string) {
    return [...(this.records.get(store)?.keys() ?? [])].sort();
  }

  private store(name: string): RecordStore {
    const records = this.records.get(name) ?? new Map();
    this.records.set(name, records);
    return {
      getValue: async (key) => {
        this.calls++;
        return records.get(key) ?? null;
      },
      setValue: async (key, value) =>
        this.write(() => (value === null ? records.delete(key) : records.set(key, value))),
      forEachKey: async (visit) => {
        this.calls++;
        for (const key of [...records.keys()]) await visit(key);
      },
    };
  }

  private write(apply: () => unknown) {
    this.calls++;
    if (++this.writes <= this.killAtWrite) apply();
    if (this.writes >= this.killAtWrite) throw new Killed();
  }
}
