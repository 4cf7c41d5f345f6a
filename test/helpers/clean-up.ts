const cleanUps: (() => unknown)[] = [];

/** Test files share their modules, so a helper's own `afterAll` would run for the first file only. */
export function cleanUpAfterFile(cleanUp: () => unknown): void {
  cleanUps.push(cleanUp);
}

export async function cleanUp(): Promise<void> {
  await Promise.all(cleanUps.splice(0).map((one) => one()));
}
