import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { RecordStore } from '../../model/storage.js';
import { DamagedRecord } from '../../output/stored-format.js';
import { namesIn, type WholeFiles } from './whole-files.js';

/** The extensions that Crawlee gives these types. Any other type is stored as `bin`. */
const EXTENSION_OF_TYPE: Record<string, string> = {
  'application/json': 'json',
  'text/html': 'html',
  'text/plain': 'txt',
  'text/csv': 'csv',
  'application/gzip': 'gz',
};
const EXTENSIONS = [...Object.values(EXTENSION_OF_TYPE), 'bin'];
const RECORD_FILE = new RegExp(`^(?!.*__metadata__)(.+)\\.(?:${EXTENSIONS.join('|')})$`);
const VALID_KEY = /^(?!\.+$)[\w!\-.'()]{1,256}$/;

/** A folder with a file for each key, as Crawlee keeps a key-value store. */
export class LocalStore implements RecordStore {
  constructor(
    private readonly folder: string,
    private readonly files: WholeFiles,
  ) {}

  async getValue(key: string): Promise<unknown> {
    for (const extension of EXTENSIONS) {
      const bytes = readIfPresent(this.pathOf(key, extension));
      if (!bytes) continue;
      if (extension === 'json') return parseRecord(bytes, this.pathOf(key, extension));
      return extension === 'gz' || extension === 'bin' ? bytes : bytes.toString();
    }
    return null;
  }

  async setValue(key: string, value: unknown, { contentType }: { contentType?: string } = {}): Promise<void> {
    const extension = value === null ? null : extensionOf(contentType ?? 'application/json');
    if (extension) {
      const content = contentType ? (value as string | Uint8Array) : JSON.stringify(value, null, 2);
      this.files.replace(this.pathOf(key, extension), content);
    }
    for (const other of EXTENSIONS) if (other !== extension) rmSync(this.pathOf(key, other), { force: true });
  }

  async setFile(key: string, path: string, contentType: string): Promise<void> {
    this.files.replaceWithCopy(this.pathOf(key, extensionOf(contentType)), path);
  }

  async forEachKey(visit: (key: string) => void | Promise<void>): Promise<void> {
    for (const name of namesIn(this.folder).sort()) {
      const key = RECORD_FILE.exec(name)?.[1];
      if (key) await visit(key);
    }
  }

  private pathOf(key: string, extension: string): string {
    if (!VALID_KEY.test(key)) throw new Error(`${JSON.stringify(key)} cannot be the key of a record.`);
    return join(this.folder, `${key}.${extension}`);
  }
}

function extensionOf(contentType: string): string {
  return EXTENSION_OF_TYPE[contentType.split(';')[0]?.trim() ?? ''] ?? 'bin';
}

function parseRecord(bytes: Buffer, path: string): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    throw new DamagedRecord(`The record ${path} is damaged. Restore it from a backup, or delete it.`);
  }
}

function readIfPresent(path: string): Buffer | null {
  try {
    return readFileSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return null;
    throw error;
  }
}
