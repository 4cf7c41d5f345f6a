import { execFileSync } from 'node:child_process';

/** Tests run the built code. This builds it if a source file is newer. */
export default function buildProject(): void {
  execFileSync(process.execPath, ['scripts/set-up.mjs'], { stdio: 'inherit' });
}
