import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { RowStore } from '../../model/storage.js';
import { DamagedRecord } from '../../output/stored-format.js';
import { namesIn, type WholeFiles } from './whole-files.js';

type Row = Record<string, unknown>;

const NUMBER_DIGITS = 9;
const ROW_FILE = /^\d{9}\.json$/;
const DELETE_IT = 'Restore it from a backup, or delete it to go on without that row.';

/** A folder of numbered JSON files, as Crawlee keeps a dataset. Several processes may append to it at once. */
export class LocalDataset implements RowStore {
  private numbers: number[];

  /** `remedy` says what to do about a damaged file. */
  constructor(
    private readonly folder: string,
    private readonly files: WholeFiles,
    private readonly remedy = DELETE_IT,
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
    const total = await this.count();
    const items = this.numbers.slice(offset, offset + limit).flatMap((number) => {
      const row = this.read(number);
      if (row === 'damaged') throw this.damageOf(number);
      return row === 'deleted' ? [] : [row];
    });
    return { items, total };
  }

  async count(): Promise<number> {
    while (existsSync(this.pathOf(this.nextNumber))) this.numbers.push(this.nextNumber);
    return this.numbers.length;
  }

  /**
   * Prepares for a resumed run. The last files may be cut short by a kill on a file system without hard links: they
   * are removed, and the writer stores them again or reports that it cannot. Damage before them is an error.
   */
  checkForResume(): void {
    const damaged = new Set(this.numbers.filter((number) => this.read(number) === 'damaged'));
    const whole = this.numbers.findLastIndex((number) => !damaged.has(number)) + 1;
    const beforeTail = this.numbers.slice(0, whole).find((number) => damaged.has(number));
    if (beforeTail !== undefined) throw this.damageOf(beforeTail);
    for (const number of this.numbers.splice(whole)) rmSync(this.pathOf(number), { force: true });
  }

  /** Deletes the rows written from `since` up to `until`, and keeps the newest so that the numbers go on rising. */
  deleteRowsBetween(since: string, until: string): void {
    const deleted = new Set<number>();
    for (const number of this.numbers.slice(this.firstIndexAt(since), -1)) {
      const time = this.timeOf(number);
      if (time !== null && time >= until) break;
      if (time === null || time < since) continue;
      rmSync(this.pathOf(number), { force: true });
      deleted.add(number);
    }
    this.numbers = this.numbers.filter((number) => !deleted.has(number));
  }

  /** A binary search, since rows are appended in the order of their time. */
  private firstIndexAt(time: string): number {
    let [low, high] = [0, this.numbers.length];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if ((this.timeOf(this.numbers[middle] as number) ?? time) < time) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private timeOf(number: number): string | null {
    const row = this.read(number);
    return typeof row === 'object' && typeof row.scrapedAt === 'string' ? row.scrapedAt : null;
  }

  private get nextNumber(): number {
    return (this.numbers.at(-1) ?? 0) + 1;
  }

  private read(number: number): Row | 'damaged' | 'deleted' {
    try {
      const row: unknown = JSON.parse(readFileSync(this.pathOf(number), 'utf8'));
      return typeof row === 'object' && row !== null ? (row as Row) : 'damaged';
    } catch (error) {
      if (error instanceof SyntaxError) return 'damaged';
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return 'deleted';
      throw error;
    }
  }

  private damageOf(number: number): DamagedRecord {
    return new DamagedRecord(`The row ${this.pathOf(number)} is cut short or damaged. ${this.remedy}`);
  }

  private pathOf(number: number): string {
    return join(this.folder, `${String(number).padStart(NUMBER_DIGITS, '0')}.json`);
  }
}
