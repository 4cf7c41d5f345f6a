/** Keeps the calls well below Apify's rate limit for one storage. */
const CALLS_AT_ONCE = 8;

/** Works on a few items at a time. If one fails, the others still run, and its error is thrown at the end. */
export async function inParallel<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const errors: unknown[] = [];
  const waiting = items.entries();
  const worker = async (): Promise<void> => {
    for (const [index, item] of waiting) {
      // When the storage itself is down, every item would fail in turn.
      if (errors.length >= CALLS_AT_ONCE) return;
      try {
        results[index] = await work(item);
      } catch (error) {
        errors.push(error);
      }
    }
  };
  await Promise.all(Array.from({ length: CALLS_AT_ONCE }, worker));
  if (errors.length > 0) throw errors[0];
  return results;
}
