// npm run bench:kills [-- SEED]: kills a crawl of 500 products twenty times, and checks that each is stored once.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runKillTrial } from '../test/crawl/kill-trial.js';
import { cleanUp } from '../test/helpers/clean-up.js';

const plan = { products: 500, kills: 20, seed: Number(process.argv[2] ?? 1), scriptedEvery: 25 };
const storageDir = mkdtempSync(join(tmpdir(), 'shelfvote-kills-'));
try {
  const { killed, rendered, slowestStartSecs, faults } = await runKillTrial({ ...plan, storageDir });
  console.log(
    `Seed ${plan.seed}: ${killed} kills over ${plan.products} products, ${rendered} of them rendered in the browser.`,
  );
  console.log(`Slowest start, from spawning the process to its first request: ${slowestStartSecs.toFixed(1)} s.`);
  console.table(faults);
  process.exitCode = killed === plan.kills && Object.values(faults).every((count) => count === 0) ? 0 : 1;
} finally {
  rmSync(storageDir, { recursive: true, force: true });
}
await cleanUp();
