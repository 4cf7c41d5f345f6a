import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const LENGTH_BYTES = 4;

/** A temporary file of JSON values, which keeps a large catalogue out of memory. Having no name, it outlives no kill. */
export class ScratchFile {
  private descriptor: number | null;
  private size = 0;

  constructor() {
    const path = join(tmpdir(), `shelfvote-${randomUUID()}`);
    this.descriptor = openSync(path, 'wx+', 0o600);
    unlinkSync(path);
  }

  /** Returns the position to read it from. */
  append(value: unknown): number {
    const bytes = Buffer.from(' '.repeat(LENGTH_BYTES) + JSON.stringify(value));
    bytes.writeUInt32BE(bytes.length - LENGTH_BYTES);
    writeFileSync(this.openDescriptor(), bytes);
    this.size += bytes.length;
    return this.size - bytes.length;
  }

  read(position: number): unknown {
    const length = this.bytesAt(position, LENGTH_BYTES).readUInt32BE();
    return JSON.parse(this.bytesAt(position + LENGTH_BYTES, length).toString());
  }

  close(): void {
    if (this.descriptor !== null) closeSync(this.descriptor);
    this.descriptor = null;
  }

  private bytesAt(position: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length);
    readSync(this.openDescriptor(), bytes, 0, length, position);
    return bytes;
  }

  private openDescriptor(): number {
    if (this.descriptor === null) throw new Error('The catalogue is closed.');
    return this.descriptor;
  }
}

/** Values in a scratch file, found by either of two keys. Only the keys stay in memory. */
export class ScratchTable<Value> {
  private readonly byKey = new Map<string, number>();
  private readonly byAlias = new Map<string, number>();

  constructor(private readonly file: ScratchFile) {}

  set(key: string, alias: string | null, value: Value): void {
    const position = this.file.append(value);
    this.byKey.set(key, position);
    if (alias !== null) this.byAlias.set(alias, position);
  }

  get(key: string): Value | undefined {
    return this.at(this.byKey.get(key));
  }

  getByAlias(alias: string): Value | undefined {
    return this.at(this.byAlias.get(alias));
  }

  *values(): Generator<Value> {
    for (const position of this.byKey.values()) yield this.file.read(position) as Value;
  }

  private at(position: number | undefined): Value | undefined {
    return position === undefined ? undefined : (this.file.read(position) as Value);
  }
}
