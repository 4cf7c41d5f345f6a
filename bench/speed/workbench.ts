import { type ChildProcess, execFile, execFileSync, fork } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';

const PROJECT = resolve(import.meta.dirname, '../..');

/** A fresh build in a temporary folder. Each side of a comparison runs there in a process of its own, as users run it. */
export class Workbench {
  readonly folder = mkdtempSync(join(tmpdir(), 'shelfvote-bench-'));

  constructor(private readonly profileFolder: string | undefined) {
    process.once('exit', () => rmSync(this.folder, { recursive: true, force: true }));
    process.once('SIGINT', () => process.exit(130));
    cpSync(join(PROJECT, 'package.json'), join(this.folder, 'package.json'));
    cpSync(join(import.meta.dirname, 'workers'), join(this.folder, 'workers'), { recursive: true });
    symlinkSync(join(PROJECT, 'node_modules'), join(this.folder, 'node_modules'));
    execFileSync(process.execPath, [join(PROJECT, 'scripts/set-up.mjs')], { stdio: 'inherit' });
    for (const built of ['build', 'dist']) cpSync(join(PROJECT, built), join(this.folder, built), { recursive: true });
  }

  /** Runs a script of `workers/` on a task, in an empty folder, and gives the JSON of its last line. */
  async work<Result>(worker: string, task: object): Promise<Result> {
    const cwd = this.folderWith(task);
    const profiling = this.profileFolder ? ['--cpu-prof', `--cpu-prof-dir=${resolve(this.profileFolder)}`] : [];
    try {
      const output = await this.node([...profiling, join(this.folder, 'workers', `${worker}.js`)], cwd);
      return JSON.parse(output.trim().split('\n').at(-1) ?? '');
    } finally {
      rmSync(cwd, { recursive: true, force: true });
    }
  }

  /** Starts a script of `workers/` that answers messages until it is disconnected. */
  startWorker(worker: string, task: object): ChildProcess {
    return fork(join(this.folder, 'workers', `${worker}.js`), { cwd: this.folderWith(task), execArgv: [] });
  }

  async node(args: string[], cwd = this.folder): Promise<string> {
    const inherited = Object.entries(process.env).filter(([name]) => !/^(APIFY|ACTOR|CRAWLEE)_/.test(name));
    const options = { cwd, env: Object.fromEntries(inherited), maxBuffer: 2 ** 28 };
    return (await promisify(execFile)(process.execPath, args, options)).stdout;
  }

  private folderWith(task: object): string {
    const folder = mkdtempSync(join(this.folder, 'run-'));
    writeFileSync(join(folder, 'task.json'), JSON.stringify(task));
    return folder;
  }
}
