import { setTimeout as sleep } from 'node:timers/promises';
import type { Change } from '../../model/change.js';
import { type RowStore, rowCountOf } from '../../model/storage.js';
import type { ShopStore, StoredShop } from '../state/shop-store.js';

/** Keeps a push below the size at which it would be split, and so partly stored. */
const ROWS_PER_CALL = 1_000;
const RETRY_MILLIS = [250, 1_000, 4_000];

/**
 * The changes dataset. A shop's changes are stored with its new state first, in one step, and delivered from there.
 * Whichever run finds them undelivered, the resumed one or the next, adds those that the dataset lacks.
 */
export class ChangeLog {
  constructor(
    private readonly dataset: RowStore,
    private readonly shops: ShopStore,
  ) {}

  async length(): Promise<number> {
    return rowCountOf(this.dataset);
  }

  async deliver(stored: StoredShop, { mayBePartlyThere }: { mayBePartlyThere: boolean }): Promise<void> {
    const from = stored.head.undeliveredFrom;
    if (from === null) return;
    for (let attempt = 0; ; attempt++) {
      try {
        // A push that failed may have arrived all the same.
        const isFirstPush = attempt === 0 && !mayBePartlyThere;
        await this.push(stored, isFirstPush ? new Set() : await this.keysFrom(from, stored.head.lastRun?.runId));
        break;
      } catch (error) {
        if (attempt === RETRY_MILLIS.length) throw error;
        await sleep(RETRY_MILLIS[attempt]);
      }
    }
    await this.shops.writeHead({ ...stored, head: { ...stored.head, undeliveredFrom: null } });
  }

  private async push(stored: StoredShop, delivered: ReadonlySet<string>): Promise<void> {
    let rows: Change[] = [];
    for await (const lines of this.shops.lines(stored)) {
      for (const line of lines) {
        if ('change' in line && !delivered.has(keyOfChange(line.change))) rows.push(line.change);
        if (rows.length < ROWS_PER_CALL) continue;
        await this.dataset.pushData(rows);
        rows = [];
      }
    }
    if (rows.length > 0) await this.dataset.pushData(rows);
  }

  private async keysFrom(start: number, runId: string | undefined): Promise<Set<string>> {
    const keys = new Set<string>();
    for (let offset = start; ; ) {
      const { items } = await this.dataset.getData({ offset, limit: ROWS_PER_CALL });
      if (items.length === 0) return keys;
      for (const row of items) if (row.runId === runId) keys.add(keyOfChange(row as Change));
      offset += items.length;
    }
  }
}

function keyOfChange({ change, id, variantId, detectedAt }: Change): string {
  return `${change} ${id} ${variantId} ${detectedAt}`;
}
