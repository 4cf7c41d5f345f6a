import type { Document, Element } from 'domhandler';
import { orderOf } from './tree.js';

export interface Script {
  /** Lower case; empty when the attribute is absent. */
  type: string;
  id: string;
  text: string;
  element: Element;
}

/** An attribute whose value opens like a JSON object or array. */
export interface JsonAttribute {
  name: string;
  text: string;
  element: Element;
}

/** One parse of a page, with the indexes that every source shares. Lists are in document order. */
export interface Page {
  url: URL;
  baseUrl: URL;
  /** As the page declares it, whether or not it is plausible. */
  canonicalUrl: URL | null;
  /** A BCP 47 tag from the site config, the page or the host's country. */
  locale: string | null;
  /** The countries whose market the page seems to serve, best evidence first. */
  regions: string[];
  title: string;
  document: Document;
  /** An element's `startIndex` is its place here, and `endIndex` its last descendant's. */
  elements: Element[];
  byTag: Map<string, Element[]>;
  byId: Map<string, Element>;
  /** Contents by lower-case `property` or `name`. */
  meta: Map<string, string[]>;
  /** Inline scripts only. */
  scripts: Script[];
  externalScriptCount: number;
  jsonAttributes: JsonAttribute[];
  /** Elements with a `data-` attribute whose name ends as an identifier's does. */
  idHolders: Element[];
  /** `<a href>` */
  anchors: Element[];
  /** `<link href>` */
  links: Element[];
  /** `<h1>` and `<h2>` */
  headings: Element[];
  /** Elements with `itemscope`. */
  itemScopes: Element[];
  /** Elements with `typeof`. */
  typedResources: Element[];
  /** The zones that style sheets put elements in. */
  styledZones: ReadonlyMap<Element, number>;
  /** The values that `oncePerPage` has cached. */
  derived: Map<unknown, unknown>;
}

/** The elements of the given tags, in document order. */
export function elementsNamed(page: Page, ...names: string[]): Element[] {
  if (names.length === 1) return page.byTag.get(names[0] as string) ?? [];
  const lists = names.map((name) => page.byTag.get(name) ?? []).filter((list) => list.length > 0);
  if (lists.length === 1) return lists[0] as Element[];
  return ([] as Element[]).concat(...lists).sort((a, b) => orderOf(a) - orderOf(b));
}
