import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { RowStore } from '../../model/storage.js';
import { namesIn, type WholeFiles } from './whole-files.js';

type Row = Record<string, unknown>;

const ROW_FILE = /^\d{9}\.json$/;

/** A folder of numbered JSON files, as Crawlee keeps a dataset. Several processes may append to it at once. */
export class LocalDataset implements RowStore {
  private readonly numbers: number[];

  constructor(
    private readonly folder: string,
    private readonly files: WholeFiles,
  ) {
    this.numbers = namesIn(folder)
      .filter((name) => ROW_FILE.test(name))
      .map((name) => Number.parseInt(name, 10))
      .sort((a, b) => a - b);
  }

  async pushData(rows: Row[]): Promise<void> {
    for (const row of rows) {
      const json = JSON.stringify(row, null, '\t');
      while (!this.files.create(this.pathOf(this.nextNumber), json)) this.numbers.push(this.nextNumber);
      this.numbers.push(this.nextNumber);
    }
  }

  async getData({ offset, limit }: { offset: number; limit: number }): Promise<{ items: Row[]; total: number }> {
    while (existsSync(this.pathOf(this.nextNumber))) this.numbers.push(this.nextNumber);
    const items = this.numbers.slice(offset, offset + limit).map((number) => this.read(number) ?? {});
    return { items, total: this.numbers.length };
  }

  /** Removes the last files if they are cut short, as after a power cut or on a file system without hard links. */
  dropBrokenTail(): this {
    for (let last = this.numbers.at(-1); last !== undefined && !this.read(last); last = this.numbers.at(-1)) {
      rmSync(this.pathOf(last), { force: true });
      this.numbers.pop();
    }
    return this;
  }

  private get nextNumber(): number {
    return (this.numbers.at(-1) ?? 0) + 1;
  }

  private read(number: number): Row | null {
    try {
      return JSON.parse(readFileSync(this.pathOf(number), 'utf8'));
    } catch (error) {
      if (error instanceof SyntaxError) return null;
      throw error;
    }
  }

  private pathOf(number: number): string {
    return join(this.folder, `${String(number).padStart(9, '0')}.json`);
  }
}
