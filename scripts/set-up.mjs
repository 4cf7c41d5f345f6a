// Brings a fresh clone to the point where a command can run. It is plain JavaScript because it runs before any
// dependency is installed. Each step does nothing when its work is already done.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { installBrowser } from './install-browser.mjs';
import { isBuilt } from './is-built.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));

function readJson(path) {
  return existsSync(join(root, path)) ? JSON.parse(readFileSync(join(root, path), 'utf8')) : undefined;
}

function npm(...args) {
  console.error(`Setting up: npm ${args.join(' ')}`);
  // Standard output is kept for the command's own data.
  const { status } = spawnSync('npm', args, {
    cwd: root,
    stdio: ['ignore', 2, 2],
    shell: process.platform === 'win32',
  });
  if (status !== 0) process.exit(status ?? 1);
}

function installDependencies() {
  const { packages } = readJson('package-lock.json');
  const names = Object.keys({ ...packages[''].dependencies, ...packages[''].devDependencies });
  const isLocked = (path) => readJson(`${path}/package.json`)?.version === packages[path].version;
  if (names.every((name) => isLocked(`node_modules/${name}`))) return;
  const command = existsSync(join(root, 'node_modules')) ? 'install' : 'ci';
  npm(command, '--include=dev', '--no-audit', '--no-fund');
}

function build() {
  if (isBuilt()) return;
  npm('run', '--silent', 'build');
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`shelfvote needs Node.js 20.19 or later, and this is ${process.version}.`);
  process.exit(1);
}
installDependencies();
build();
if (process.argv.includes('--browser')) await installBrowser();
