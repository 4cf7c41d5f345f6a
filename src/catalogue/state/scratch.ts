import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { KeyIndex } from './key-index.js';

const LENGTH_BYTES = 4;
/** Most values fit, and so take one read. */
const FIRST_READ_BYTES = 4_096;

/**
 * A temporary file of JSON values, which keeps a large catalogue out of memory. The file is unlinked at once, so a
 * killed process leaves nothing behind.
 */
export class ScratchFile {
  private readonly path = join(tmpdir(), `shelfvote-${randomUUID()}`);
  private readonly readBuffer = Buffer.allocUnsafe(FIRST_READ_BYTES);
  private descriptor: number | null;
  private size = 0;

  constructor() {
    this.descriptor = openSync(this.path, 'wx+', 0o600);
    unlinkSync(this.path);
  }

  /** Returns the position to read it from. */
  append(value: unknown): number {
    const bytes = Buffer.from(' '.repeat(LENGTH_BYTES) + JSON.stringify(value));
    bytes.writeUInt32BE(bytes.length - LENGTH_BYTES);
    try {
      writeFileSync(this.openDescriptor(), bytes);
    } catch (error) {
      // An error from a descriptor does not say which disk is full.
      throw Object.assign(error as Error, { path: this.path });
    }
    this.size += bytes.length;
    return this.size - bytes.length;
  }

  read(position: number): unknown {
    let bytes = this.readBuffer;
    readSync(this.openDescriptor(), bytes, 0, bytes.length, position);
    const end = LENGTH_BYTES + bytes.readUInt32BE();
    if (end > bytes.length) {
      bytes = Buffer.allocUnsafe(end);
      readSync(this.openDescriptor(), bytes, 0, end, position);
    }
    return JSON.parse(bytes.toString('utf8', LENGTH_BYTES, end));
  }

  close(): void {
    if (this.descriptor !== null) closeSync(this.descriptor);
    this.descriptor = null;
  }

  private openDescriptor(): number {
    if (this.descriptor === null) throw new Error('The catalogue is closed.');
    return this.descriptor;
  }
}

/** Numbered rows in a scratch file, found by any number of keys. Only the keys' hashes stay in memory. */
export class ScratchTable<Value> {
  private readonly positions: number[] = [];
  private readonly rowByKey = new KeyIndex();

  constructor(private readonly file: ScratchFile) {}

  get size(): number {
    return this.positions.length;
  }

  /** Writes a new row, or over the given one, and returns its number. */
  write(value: Value, row = this.size): number {
    this.positions[row] = this.file.append(value);
    return row;
  }

  /** If two rows are given the same key, it finds the later one. */
  addKey(key: string, row: number): void {
    this.rowByKey.set(key, row);
  }

  rowOf(key: string): number | undefined {
    return this.rowByKey.get(key);
  }

  get(key: string): Value | undefined {
    const row = this.rowOf(key);
    return row === undefined ? undefined : this.at(row);
  }

  at(row: number): Value {
    return this.file.read(this.positions[row] as number) as Value;
  }

  *entries(): Generator<[row: number, value: Value]> {
    for (let row = 0; row < this.size; row++) yield [row, this.at(row)];
  }
}
