import type { Source } from '../../model/fields.js';

const SOURCE_NAMES: Record<Source, string> = {
  heuristic: 'the visible page',
  selector: 'your selector',
  'json-ld': 'the JSON-LD markup',
  microdata: 'the microdata markup',
  rdfa: 'the RDFa markup',
  'open-graph': 'the social-media preview',
  'embedded-state': "the page's script data",
  feed: "the shop's feed",
  card: "the product's card in a listing",
  learned: "the place where this shop's other pages show it",
};

/** A source as a person who has not read the docs would know it. */
export function nameSource(source: Source): string {
  return SOURCE_NAMES[source];
}

/**
 * As in "the price that shoppers see" or "the price in the JSON-LD markup". A side with the visible page is named
 * after it.
 */
export function nameValue(field: string, sources: readonly Source[]): string {
  if (sources.includes('heuristic')) return `the ${field} that shoppers see`;
  return `the ${field} in ${sources.map(nameSource).join(' and ')}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
