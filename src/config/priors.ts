import { type Field, type FieldGroup, fieldRow, PAGE_SOURCES, type Source } from '../model/fields.js';
import type { Precedence } from './site-config.js';

export type Priors = Readonly<Record<Source, number>>;

/** Each further source that agrees raises a value's score by this share. */
export const AGREEMENT_BOOST = 0.4;
/** A loose guess or a fallback selector gets this share of its source's prior: 0.60 becomes 0.40. */
export const WEAK_SHARE = 2 / 3;

/** A feed or a card may be older than the page, so the page's own markup ranks above them. */
const FROM_ELSEWHERE = { feed: 0.57, learned: 0.56, card: 0.4 };

/**
 * Embedded state, the visible page and OpenGraph are in the order of their measured precision
 * (docs/accuracy.md), and below a selector, which a person wrote for the shop.
 */
const TYPED: Priors = {
  'json-ld': 0.95,
  microdata: 0.85,
  rdfa: 0.8,
  selector: 0.6,
  'embedded-state': 0.58,
  heuristic: 0.55,
  'open-graph': 0.45,
  ...FROM_ELSEWHERE,
};

const PRIORS_OF_GROUP: Record<FieldGroup, Priors> = {
  typed: TYPED,
  text: {
    selector: 0.95,
    heuristic: 0.9,
    microdata: 0.8,
    rdfa: 0.75,
    'json-ld': 0.7,
    'embedded-state': 0.6,
    'open-graph': 0.3,
    ...FROM_ELSEWHERE,
  },
  images: { ...TYPED, 'open-graph': 0.58, 'embedded-state': 0.5, heuristic: 0.4 },
};

/** Where one field's sources rank differently from its group's. */
const PRIORS_OF_FIELD: Partial<Record<Field, Priors>> = {
  name: { ...TYPED, heuristic: 0.58, 'embedded-state': 0.5, 'open-graph': 0.35 },
  sku: { ...TYPED, heuristic: 0.58, 'embedded-state': 0.55 },
};

/** The order that a precedence setting gives for a field: its own, or else its group's. */
export function orderFor(precedence: Precedence | undefined, field: Field): Source[] | undefined {
  return precedence?.[field] ?? precedence?.[groupOf(field)];
}

/** The field's default priors, reassigned so that the sources in `order` get the highest ones. */
export function priorsFor(field: Field, order: readonly Source[] | undefined): Priors {
  const defaults = PRIORS_OF_FIELD[field] ?? PRIORS_OF_GROUP[groupOf(field)];
  if (!order) return defaults;
  const ranked = [...new Set([...PAGE_SOURCES, ...order])].sort((a, b) => defaults[b] - defaults[a]);
  const reordered = [...new Set([...order, ...ranked])];
  const reassigned = reordered.map((source, rank) => [source, defaults[ranked[rank] as Source]]);
  return { ...defaults, ...Object.fromEntries(reassigned) };
}

function groupOf(field: Field): FieldGroup {
  return fieldRow(field).group ?? 'typed';
}
