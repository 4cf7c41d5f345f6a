import { readFileSync } from 'node:fs';

export const task = JSON.parse(readFileSync('task.json', 'utf8'));

/** Times a crawl, which resolves to its counts, and prints the figures. */
export async function printFigures(crawl) {
  const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
  const counts = await crawl();
  const seconds = (performance.now() - start) / 1000;
  const { user, system } = process.cpuUsage(cpuAtStart);
  const peakBytes = process.resourceUsage().maxRSS * 1024;
  console.log(JSON.stringify({ ...counts, seconds, cpuSeconds: (user + system) / 1e6, peakBytes }));
}
