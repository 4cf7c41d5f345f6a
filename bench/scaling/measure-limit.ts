import { readFileSync } from 'node:fs';
import { extractProduct } from '../../src/index.js';
import { PAGE_URL } from './page-parts.js';

// Run in a process of its own for each page, since peak memory never goes down.
const body = readFileSync(0);
const before = process.cpuUsage();
const extraction = extractProduct(body, { url: PAGE_URL });
const { user, system } = process.cpuUsage(before);
console.log(
  JSON.stringify({
    outcome: extraction.status === 'not-a-product' ? extraction.reason : extraction.status,
    milliseconds: (user + system) / 1000,
    megabytes: process.resourceUsage().maxRSS / 1024,
  }),
);
