// `npm run bench:pricing`: what the end of a very large run costs, and how its report behaves in a browser.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { concludeInvented, OFFERS_PER_PRODUCT, type Scenario } from './invented-run.js';

const SCENARIOS: Record<string, Scenario> = {
  [`100,000 own products, ${OFFERS_PER_PRODUCT} offers each`]: { ownProducts: 100_000, changes: 0, kind: 'new' },
  '1,000,000 new products': { ownProducts: 0, changes: 1_000_000, kind: 'new' },
  '100,000 price changes': { ownProducts: 0, changes: 100_000, kind: 'price' },
};

async function timeReport(path: string): Promise<string> {
  const [{ chromium }, { findBrowser }] = await Promise.all([
    import('playwright'),
    import('../../src/crawl/browser/find-browser.js'),
  ]);
  const browser = await chromium.launch({ executablePath: (await findBrowser()).path });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(0);
    const steps: [string, () => Promise<unknown>][] = [
      ['open', () => page.goto(pathToFileURL(path).href)],
      ['first filter', () => page.fill('#filter', 'brass 77')],
      ['next filter', () => page.fill('#filter', '')],
      ['sort by name', () => page.locator('[data-sort=name]').first().click()],
    ];
    const times: string[] = [];
    for (const [name, step] of steps) {
      const start = performance.now();
      await step();
      times.push(`${name} ${((performance.now() - start) / 1000).toFixed(1)} s`);
    }
    return times.join(', ');
  } finally {
    await browser.close();
  }
}

const [scenario, folderOfParent] = process.argv.slice(2);
if (scenario && folderOfParent) {
  await concludeInvented(SCENARIOS[scenario] as Scenario, folderOfParent);
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  console.log(
    `${((userCPUTime + systemCPUTime) / 1e6).toFixed(1)} CPU-seconds, ${Math.round(maxRSS / 1024)} MB at the peak`,
  );
} else {
  for (const name of Object.keys(SCENARIOS)) {
    const folder = mkdtempSync(join(tmpdir(), 'shelfvote-bench-'));
    try {
      // Each has a process of its own, so that its peak is its own.
      const cost = execFileSync(process.execPath, [...process.execArgv, fileURLToPath(import.meta.url), name, folder]);
      const report = join(folder, 'REPORT.html');
      console.log(`${name}: ${String(cost).trim()}`);
      console.log(`  report of ${(statSync(report).size / 1e6).toFixed(1)} MB: ${await timeReport(report)}`);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }
}
