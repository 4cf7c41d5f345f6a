import type { Page } from '../../page/page.js';
import type { Payload } from './payloads/payload.js';
import type { StatePath } from './state-path.js';
import type { StateObject } from './state-value.js';
import type { ProductSubject } from './subject.js';

/** An object in the state that looks like a product, this page's or another. */
export interface Finding {
  /** A bare list of variants is wrapped as `{ variants }`. */
  node: StateObject;
  path: StatePath;
  payload: Payload;
  /** `null` for an object of no known platform. */
  shape: Shape | null;
  /** The analytics event that it belongs to. */
  event: string | null;
}

/** What an object says about which product it is. */
export interface Clues {
  name: string | null;
  urls: string[];
  ids: string[];
  /** Whether the platform's format makes it the page's own product, or rules that out. */
  isOwn?: boolean;
}

/** How one platform writes a product. */
export interface Shape {
  /** A key that every object of this shape has; `matches` is asked only about those. */
  marker: string;
  /** The shape is an array of variants, and is recognised by its first item. */
  isVariantList?: boolean;
  matches(node: StateObject): boolean;
  /** Adds to, or replaces, the clues that common keys give. */
  clues?(finding: Finding, page: Page): Partial<Clues>;
  describe(product: ProductSubject, finding: Finding): void;
}
