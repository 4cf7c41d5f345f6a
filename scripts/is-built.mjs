import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

/** Whether the bundle, which a build writes last, is newer than everything in src. */
export function isBuilt() {
  const builtAt = statSync(join(root, 'dist/main.js'), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const sources = readdirSync(join(root, 'src'), { recursive: true });
  if (!existsSync(join(root, 'build'))) return false;
  return sources.every((path) => statSync(join(root, 'src', path)).mtimeMs <= builtAt);
}
