import type { Storages } from '../model/storage.js';
import { ShopStore } from './state/shop-store.js';
import type { KnownProduct } from './state/stored-shop.js';

type Stores = Pick<Storages, 'openStore'>;

/** The id of the run that committed last, whether or not it found a change. `null` for an unknown catalogue. */
export async function readLastRunId(catalogueName: string, storages: Stores): Promise<string | null> {
  let last: { runId: string; at: string } | null = null;
  for await (const { head } of (await ShopStore.open(catalogueName, storages)).all()) {
    for (const run of head.history.flatMap(({ runs }) => runs)) if (!last || run.at > last.at) last = run;
  }
  return last?.runId ?? null;
}

/** Every product that the catalogue knows, removed ones included. It writes nothing and takes no lock. */
export async function* readKnownProducts(catalogueName: string, storages: Stores): AsyncGenerator<KnownProduct> {
  const store = await ShopStore.open(catalogueName, storages);
  for await (const shop of store.all()) {
    for await (const lines of store.lines(shop)) {
      for (const line of lines) if (!('change' in line)) yield 'product' in line ? line.product : line.removed;
    }
  }
}
