export const MEGABYTE = 1024 * 1024;

/** The stated limits on one page. Each is far above what real shops need; docs/guarantees.md lists them. */
export const PAGE_LIMITS = {
  bytes: 16 * MEGABYTE,
  elements: 200_000,
  attributes: 600_000,
  domDepth: 1_000,
  jsonDepth: 200,
  scriptValues: 1_000_000,
  markupItems: 100_000,
  candidates: 100_000,
  variants: 5_000,
  /** Links past this many are not followed, and the page is still read. */
  links: 20_000,
} as const;

/** Thrown inside extraction when a page is past a limit; the page is then refused as `too-large`. */
export class LimitExceeded extends Error {
  constructor(what: string, limit: number) {
    super(`The page is past the limit of ${limit.toLocaleString('en')} ${what}.`);
  }
}
