import { createReadStream } from 'node:fs';
import { InputError } from '../config/input-error.js';
import { parseInputJson } from '../config/input-json.js';
import { isPlainObject } from '../config/schema-parts.js';
import { MEGABYTE } from '../model/limits.js';

/** Room for a million start URLs. */
const LARGEST_INPUT_BYTES = 256 * MEGABYTE;

const FILE_FAULTS: Record<string, string> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'It is a folder. Name the files in it.',
  EACCES: 'This user may not read it.',
};

/** A file, or standard input for `-`. Reading stops once it is past `limit`, which the caller can tell by the length. */
export async function readUpTo(path: string, limit: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      chunks.push(chunk);
      length += chunk.length;
      if (length > limit) break;
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new InputError([{ key: path, message: FILE_FAULTS[code ?? ''] ?? message }]);
  }
  return Buffer.concat(chunks);
}

export async function readUserFile(path: string): Promise<Buffer> {
  const bytes = await readUpTo(path, LARGEST_INPUT_BYTES);
  if (bytes.length > LARGEST_INPUT_BYTES) throw new InputError(`${path} is past the limit of 256 MB. Split it.`);
  return bytes;
}

/** The file given as `--input`, not yet checked. Without one, every setting has its default. */
export async function readInputFile(path: string | undefined): Promise<Record<string, unknown>> {
  if (path === undefined) return {};
  const input = parseInputJson(await readUserFile(path), path);
  if (!isPlainObject(input)) throw new InputError(`${path} must hold an object, such as { "siteConfigs": [ ... ] }.`);
  return input;
}
