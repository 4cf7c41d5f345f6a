import { hash } from 'node:crypto';

const FIRST_SLOT_COUNT = 8;
const HIGHEST_LOAD_FACTOR = 0.8;
const GROWTH = 1.5;
/**
 * A slot holds the two halves of the key's hash, and the value plus one. A zero in the third word marks an empty slot.
 */
const WORDS_PER_SLOT = 3;

/**
 * A map from text to a small whole number that costs 15 to 23 bytes a key, however long the text is.
 * It keeps 64 bits of each key's hash and not the key: among a million keys, the odds of a clash are 1 in 30 million.
 */
export class KeyIndex {
  private slots = new Uint32Array(FIRST_SLOT_COUNT * WORDS_PER_SLOT);
  private size = 0;

  get(key: string): number | undefined {
    if (this.size === 0) return undefined;
    const stored = this.slots[this.slotOf(...hashOf(key)) + 2];
    return stored ? stored - 1 : undefined;
  }

  set(key: string, value: number): void {
    if (this.size + 1 > (this.slots.length / WORDS_PER_SLOT) * HIGHEST_LOAD_FACTOR) this.grow();
    this.put(...hashOf(key), value + 1);
  }

  private put(high: number, low: number, stored: number): void {
    const slot = this.slotOf(high, low);
    if (!this.slots[slot + 2]) this.size++;
    this.slots[slot] = high;
    this.slots[slot + 1] = low;
    this.slots[slot + 2] = stored;
  }

  /** Where the hash is, or the empty slot where it would go. */
  private slotOf(high: number, low: number): number {
    const { slots } = this;
    let slot = (low % (slots.length / WORDS_PER_SLOT)) * WORDS_PER_SLOT;
    while (slots[slot + 2] && (slots[slot] !== high || slots[slot + 1] !== low)) {
      slot = (slot + WORDS_PER_SLOT) % slots.length;
    }
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Uint32Array(Math.ceil((old.length / WORDS_PER_SLOT) * GROWTH) * WORDS_PER_SLOT);
    this.size = 0;
    for (let slot = 0; slot < old.length; slot += WORDS_PER_SLOT) {
      const stored = old[slot + 2];
      if (stored) this.put(old[slot] as number, old[slot + 1] as number, stored);
    }
  }
}

function hashOf(key: string): [high: number, low: number] {
  const hex = hash('sha256', key);
  return [Number.parseInt(hex.slice(0, 8), 16), Number.parseInt(hex.slice(8, 16), 16)];
}
