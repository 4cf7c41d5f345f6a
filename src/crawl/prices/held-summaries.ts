import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { ProductSummary } from '../../model/product-summary.js';

const FASTEST = { level: 1 };
const BLOCK_SIZE = 250;

/** Summaries that wait for their sample. They are kept compressed, since a feed has every product's description. */
export class HeldSummaries {
  size = 0;
  bytes = 0;
  private readonly blocks: { first: number; packed: Buffer }[] = [];

  add(summaries: ProductSummary[]): void {
    for (let start = 0; start < summaries.length; start += BLOCK_SIZE) {
      const block = summaries.slice(start, start + BLOCK_SIZE);
      const packed = deflateRawSync(JSON.stringify(block), FASTEST);
      this.blocks.push({ first: this.size, packed });
      this.size += block.length;
      this.bytes += packed.length;
    }
  }

  at(place: number): ProductSummary {
    const { first, packed } = this.blocks.findLast((block) => block.first <= place) as (typeof this.blocks)[number];
    return unpack(packed)[place - first] as ProductSummary;
  }

  *[Symbol.iterator](): Generator<ProductSummary> {
    for (const { packed } of this.blocks) yield* unpack(packed);
  }
}

function unpack(packed: Buffer): ProductSummary[] {
  return JSON.parse(inflateRawSync(packed).toString());
}
