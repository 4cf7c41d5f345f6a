import {
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { FolderLock } from '../../src/crawl/storage/folder-lock.js';
import { WholeFiles } from '../../src/crawl/storage/whole-files.js';
import { storageFailure } from '../../src/crawl/writer/storage-errors.js';
import { RECORD_CSV } from '../../src/output/csv.js';
import { writeOutFile } from '../../src/output/out-file.js';
import { warePage, wares } from '../catalogue/wares.js';
import { emptyFolder } from '../helpers/folders.js';
import { crawl, openShop } from './crawling.js';

async function crawledOnce() {
  const stock = wares(2);
  const pageAt = ({ pathname }: URL) => {
    const ware = stock.find(({ path }) => path === pathname);
    return ware && warePage(ware);
  };
  const shops = await Promise.all(['127.0.0.1', '127.0.0.2'].map((address) => openShop(pageAt, { address })));
  const input = { startUrls: shops.flatMap((shop) => stock.map(({ path }) => shop.url(path))), catalogueName: 'daily' };
  const { directory } = await crawl(input);
  return { stock, shops, input, directory };
}

test("one shop's damaged state costs only its changes, until it is restored", async () => {
  const { stock, shops, input, directory } = await crawledOnce();
  const folder = join(directory, 'key_value_stores/daily-state');
  const path = join(
    folder,
    readdirSync(folder).find((name) => name.startsWith('shop-127-0-0-1')),
  );
  const backup = readFileSync(path);
  for (const damaged of [path, join(folder, 'FORMAT.gz')]) truncateSync(damaged, 20);
  stock[0].price = '80.00';

  const { accepted, summary } = await crawl(input, { directory });
  expect([accepted.length, summary.changes]).toEqual([4, { new: 0, price: 1, availability: 0, removed: 0 }]);
  expect(summary.alerts).toMatchObject([
    { host: shops[0].host, message: expect.stringMatching(/backup, or delete the record "shop-/) },
  ]);
  expect(readFileSync(path)).toEqual(backup.subarray(0, 20));
  writeFileSync(path, backup);
  expect((await crawl(input, { directory })).summary).toMatchObject({ alerts: [], changes: { new: 0, price: 1 } });
});

test('a run that cannot be resumed whole says so, with the remedy', async () => {
  const { input, directory } = await crawledOnce();
  const DAMAGE = [
    ['datasets/default/000000002.json', '000000002.json is cut short'],
    ['datasets/default/000000004.json', '4 accepted rows, and 1 of them'],
    ['key_value_stores/default/LEDGER-000000.gz', '"LEDGER-000000"'],
    ['key_value_stores/default/JOURNAL-0.gz', '"JOURNAL-0"'],
  ];
  for (const [file, named] of DAMAGE) {
    const path = join(directory, file);
    const whole = readFileSync(path);
    truncateSync(path, 30);
    const error = await crawl(input, { directory, resume: true }).then(() => 'none', String);
    expect(error).toContain(named);
    expect(error).toContain('without --resume');
    writeFileSync(path, whole);
  }
  rmSync(join(directory, 'datasets/default/000000001.json'));
  await expect(crawl(input, { directory, resume: true })).rejects.toThrow('cut short or missing');
});

test.runIf(process.platform === 'linux')('a full disk names the path', async () => {
  const folder = emptyFolder();
  const out = join(folder, 'out.csv');
  symlinkSync('/dev/full', out);
  await expect(writeOutFile(out, [], RECORD_CSV)).rejects.toThrow(`${out}: the disk is full`);

  mkdirSync(join(folder, 'drafts'));
  const files = new WholeFiles(join(folder, 'drafts'));
  symlinkSync('/dev/full', join(folder, 'drafts', files.draftName));
  const write = async () => files.replace(join(folder, 'row.json'), '{}');
  expect(await write().catch((error) => String(storageFailure(error)))).toContain(
    `in ${join(folder, 'row.json')}: the disk is full`,
  );
});

describe("another container's lock", () => {
  function foreignLock() {
    const path = join(emptyFolder(), '.run.lock');
    writeFileSync(path, `${process.pid} 1 another-container token`);
    return path;
  }

  test('holds while it is touched', async () => {
    const path = foreignLock();
    const toucher = setInterval(() => utimesSync(path, new Date(), new Date()), 20);
    onTestFinished(() => clearInterval(toucher));
    expect(await FolderLock.take(path)).toBeNull();
  });

  test('is taken over when it is not, and its holder then finds that out', async () => {
    const path = foreignLock();
    const lock = await FolderLock.take(path, 300);
    expect(lock.isHeld).toBe(true);
    writeFileSync(path, 'a third run');
    await expect.poll(() => lock.isHeld, { timeout: 30_000 }).toBe(false);
    lock.release();
    expect(readFileSync(path, 'utf8')).toBe('a third run');
  });
});
