import { findWording } from './wording.js';

const LONGEST_CONDITION = 100;

/** "Like new" and "refurbished, as new" hold the word for new, so it is tried last. */
const CONDITIONS = [
  ['refurbished', 'Refurbished'],
  ['damaged', 'Damaged'],
  ['used', 'Used'],
  ['new', 'New'],
] as const;

export type Condition = (typeof CONDITIONS)[number][1];

/** Reads a schema.org value such as `NewCondition`, or a word such as "used" in any language. */
export function parseCondition(text: string): Condition | null {
  if (text.length > LONGEST_CONDITION) return null;
  const words = text.replace(/^https?:\S*[/#]/i, '').replace(/condition/i, ' ');
  return CONDITIONS.find(([topic]) => findWording(words, topic))?.[1] ?? null;
}
