import { expect } from 'vitest';
import { start } from '../helpers/processes.js';

/** Runs a command that must succeed, and gives its standard output. */
export async function sh(command: string, cwd: string, env = {}) {
  const quick = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };
  const { code, stdout, stderr } = await start('sh', ['-c', command], { cwd, env: { ...quick, ...env } }).ended;
  expect(code, `${command}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}
