import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { afterAll, beforeAll, vi } from 'vitest';

/** Makes the product's pauses, such as those before a retry, end at once during this file's tests. */
export function skipPauses(): void {
  beforeAll(() => {
    vi.spyOn(timers, 'setTimeout').mockResolvedValue(undefined);
    syncBuiltinESMExports();
  });
  afterAll(() => {
    vi.mocked(timers.setTimeout).mockRestore();
    syncBuiltinESMExports();
  });
}
