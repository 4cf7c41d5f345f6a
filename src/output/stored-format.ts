import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { RecordStore } from '../model/storage.js';

/** The version that this release writes of each stored format. It reads every earlier one. */
const FORMAT_VERSIONS = {
  tally: 1,
  'shard-results': 1,
  'saved-page': 1,
  'shop-state': 2,
  'commit-lock': 1,
  journal: 2,
  'log-start': 1,
  ledger: 2,
  comparison: 1,
  notified: 1,
  'shop-profile': 1,
  'held-page': 1,
} as const;
export type FormatName = keyof typeof FORMAT_VERSIONS;

const NEWLINE = 0x0a;
/** On pages this takes half the time of zlib's default, 6, for a tenth more bytes. */
const GZIP_LEVEL = 3;

export class DamagedRecord extends Error {}

/** A `catch` handler for places where a damaged record can be treated as missing. */
export function ignoreDamage(error: unknown): null {
  if (error instanceof DamagedRecord) return null;
  throw error;
}

/** The remedy for damage to what a run stores for its own resumption. */
export const START_AFRESH =
  'The run cannot be resumed. Start it afresh (without --resume): the catalogue and earlier changes are kept.';

export function versionOf(format: FormatName): number {
  return FORMAT_VERSIONS[format];
}

export function refuseNewerFormat(format: FormatName, version: number, what: string): void {
  if (version <= FORMAT_VERSIONS[format]) return;
  throw new Error(
    `${what} was written by a newer shelfvote (format ${version}; this one reads up to ${FORMAT_VERSIONS[format]}). Upgrade shelfvote.`,
  );
}

/** Records of one format in a key-value store. Each is gzip of one line of JSON, then a body of any bytes. */
export class PackedRecords<Header extends object> {
  constructor(
    private readonly store: RecordStore,
    private readonly storeName: string,
    private readonly format: FormatName,
    /** What the user can do about a damaged record. */
    private readonly remedy = '',
  ) {}

  async write(key: string, header: Header, body: string | Uint8Array = ''): Promise<void> {
    const line = JSON.stringify({ format: this.format, formatVersion: versionOf(this.format), ...header });
    const bytes = Buffer.concat([Buffer.from(`${line}\n`), typeof body === 'string' ? Buffer.from(body) : body]);
    const packed = await promisify(gzip)(bytes, { level: GZIP_LEVEL });
    await this.store.setValue(key, packed, { contentType: 'application/gzip' });
  }

  async read(key: string): Promise<{ header: Header; body: Buffer } | null> {
    const packed = await this.store.getValue(key);
    if (packed === null || packed === undefined) return null;
    const unpacked = await unpackRecord(packed).catch(() => null);
    if (unpacked?.header?.format !== this.format) {
      throw new DamagedRecord(`${this.describe(key)} is damaged. ${this.remedy}`.trim());
    }
    const { format: _, formatVersion, ...header } = unpacked.header;
    refuseNewerFormat(this.format, formatVersion, this.describe(key));
    return { header: header as Header, body: unpacked.body };
  }

  delete(key: string): Promise<void> {
    return this.store.setValue(key, null);
  }

  describe(key: string): string {
    return `The record "${key}" in the key-value store "${this.storeName}"`;
  }
}

async function unpackRecord(
  packed: unknown,
): Promise<{ header: { format: string; formatVersion: number }; body: Buffer }> {
  const bytes = await promisify(gunzip)(packed as Buffer);
  const end = bytes.indexOf(NEWLINE);
  return { header: JSON.parse(bytes.toString('utf8', 0, end)), body: bytes.subarray(end + 1) };
}

/** Reads a body of JSON Lines. */
export function parseLines<Line>(text: string): Line[] {
  return text.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
}
