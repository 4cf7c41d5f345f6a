import { randomUUID } from 'node:crypto';
import { constants, copyFileSync, linkSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Writes files that appear whole or not at all, whenever the process is killed. */
export class WholeFiles {
  private readonly draftName = randomUUID();

  constructor(private readonly draftFolder: string) {}

  replace(path: string, content: string | Uint8Array): void {
    this.publish(content, (draft) => inFolder(path, () => renameSync(draft, path)));
  }

  replaceWithCopy(path: string, original: string): void {
    this.publish({ original }, (draft) => inFolder(path, () => renameSync(draft, path)));
  }

  /** Gives `false` if the file exists, so that two processes cannot take one name. */
  create(path: string, content: string): boolean {
    try {
      this.publish(content, (draft) => inFolder(path, () => linkOrCopy(draft, path)));
      return true;
    } catch (error) {
      if (codeOf(error) === 'EEXIST') return false;
      throw error;
    }
  }

  private publish(content: string | Uint8Array | { original: string }, place: (draft: string) => void): void {
    const draft = join(this.draftFolder, this.draftName);
    try {
      const isCopy = typeof content === 'object' && 'original' in content;
      inFolder(draft, () => (isCopy ? copyFileSync(content.original, draft) : writeFileSync(draft, content)));
      place(draft);
    } finally {
      rmSync(draft, { force: true });
    }
  }
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return [];
    throw error;
  }
}

function inFolder(path: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
    mkdirSync(dirname(path), { recursive: true });
    write();
  }
}

/** Some mounted and removable file systems have no hard links. */
function linkOrCopy(from: string, to: string): void {
  try {
    linkSync(from, to);
  } catch (error) {
    if (!/^(EPERM|ENOTSUP|ENOSYS|EXDEV)$/.test(codeOf(error) ?? '')) throw error;
    copyFileSync(from, to, constants.COPYFILE_EXCL);
  }
}

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}
