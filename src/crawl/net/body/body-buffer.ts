import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MEGABYTE } from '../../../model/limits.js';

/** A hundred bodies at the limit would fill the memory, so the unfinished ones may hold only this much in all. */
const SHARED_BYTES = 64 * MEGABYTE;
/** A body this small never goes to the disk. */
const OWN_BYTES = 256 * 1024;

/** The bytes that the unfinished bodies of a run hold in memory. */
export interface MemoryShare {
  bytes: number;
}

/**
 * A body as it arrives. Once the shared memory is used up it moves to a temporary file, so that no download ever waits
 * for another, however many have stalled.
 */
export class BodyBuffer {
  size = 0;
  private chunks: Buffer[] = [];
  private file: number | undefined;

  constructor(private readonly share: MemoryShare) {}

  append(chunk: Buffer): void {
    if (this.file === undefined && this.size > OWN_BYTES && this.share.bytes > SHARED_BYTES) this.moveToFile();
    this.size += chunk.length;
    if (this.file === undefined) {
      this.chunks.push(chunk);
      this.share.bytes += chunk.length;
    } else writeFileSync(this.file, chunk);
  }

  read(): Buffer {
    if (this.file === undefined) return Buffer.concat(this.chunks, this.size);
    const bytes = Buffer.allocUnsafe(this.size);
    return bytes.subarray(0, readSync(this.file, bytes, 0, this.size, 0));
  }

  release(): void {
    if (this.file === undefined) this.share.bytes -= this.size;
    else closeSync(this.file);
    [this.chunks, this.size, this.file] = [[], 0, undefined];
  }

  /** The file is unlinked at once, so a killed process leaves nothing behind. */
  private moveToFile(): void {
    const path = join(tmpdir(), `shelfvote-${randomUUID()}`);
    this.file = openSync(path, 'wx+', 0o600);
    this.share.bytes -= this.size;
    unlinkSync(path);
    for (const chunk of this.chunks.splice(0)) writeFileSync(this.file, chunk);
  }
}
