import { randomUUID } from 'node:crypto';
import { constants, copyFileSync, linkSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Writes files that appear whole or not at all, whenever the process is killed. */
export class WholeFiles {
  private readonly draftName = randomUUID();

  /** `beforeWrite` may throw to forbid a write. */
  constructor(
    private readonly draftFolder: string,
    private readonly beforeWrite?: () => void,
  ) {}

  replace(path: string, content: string | Uint8Array): void {
    this.publish(path, content, renameSync);
  }

  replaceWithCopy(path: string, original: string): void {
    this.publish(path, { original }, renameSync);
  }

  /** Gives `false` if the file exists, so that two processes cannot take one name. */
  create(path: string, content: string): boolean {
    try {
      this.publish(path, content, linkOrCopy);
      return true;
    } catch (error) {
      if (codeOf(error) === 'EEXIST') return false;
      throw error;
    }
  }

  private publish(
    path: string,
    content: string | Uint8Array | { original: string },
    place: (draft: string, path: string) => void,
  ): void {
    this.beforeWrite?.();
    const draft = join(this.draftFolder, this.draftName);
    try {
      const isCopy = typeof content === 'object' && 'original' in content;
      inFolder(draft, () => (isCopy ? copyFileSync(content.original, draft) : writeFileSync(draft, content)));
      inFolder(path, () => place(draft, path));
    } catch (error) {
      // A failed write names no file, and the draft's name would mean nothing to the user.
      throw Object.assign(error as Error, { path });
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
