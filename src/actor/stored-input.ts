import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../config/input-error.js';
import { parseInputJson } from '../config/input-json.js';

export function localStorageDirectory(): string {
  return process.env.CRAWLEE_STORAGE_DIR || 'storage';
}

/** The actor's INPUT off the platform. It is read here because Crawlee drops a file that is not strict UTF-8 JSON. */
export async function readStoredInput(): Promise<unknown> {
  // `apify run` hands over its checked copy of the input under another key.
  const key = process.env.ACTOR_INPUT_KEY || process.env.CRAWLEE_INPUT_KEY || 'INPUT';
  const path = join(localStorageDirectory(), 'key_value_stores', 'default', key);
  for (const file of [`${path}.json`, path]) {
    const bytes = await readFile(file).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw new InputError(`${file} cannot be read: ${error.message}`);
    });
    if (bytes) return parseInputJson(bytes, file);
  }
  throw new InputError(
    `There is no input. Write { "startUrls": ["https://shop.example/products/kettle"] } to ${path}.json.`,
  );
}
