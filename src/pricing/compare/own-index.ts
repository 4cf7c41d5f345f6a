import type { OwnProduct } from '../../config/own-products/schema.js';
import { comparableText, foldLetters } from '../../values/text.js';
import { addressKeyOf } from '../address-key.js';

const COMPANY_FORM = /[\s,]+(?:gmbh|ag|inc|ltd|llc|co|corp|s\.?a|b\.?v|s\.?p\.?a|s\.?r\.?l)\.?$/i;

/**
 * A key that ignores case, spaces and hyphens, in which shops differ. Other signs count: `S24+` is not `S24`, and `1.5`
 * is not `15`.
 */
export function partNumberKey(mpn: string): string {
  return foldLetters(mpn).replace(/[\s\-‐–_/]|(?<!\d)\.|\.(?!\d)|(?<=\d)\.(?=\d{3})/g, '');
}

function brandAndMpnKey(brand: string | null | undefined, mpn: string | null | undefined): string | null {
  const [maker, part] = [brand && comparableText(brand.replace(COMPANY_FORM, '')), mpn && partNumberKey(mpn)];
  return maker && part ? `${maker} ${part}` : null;
}

/** Finds the user's own products by URL, GTIN, or brand and MPN. Names are never matched. */
export class OwnIndex {
  private readonly byKey = new Map<string, OwnProduct[]>();
  readonly hasUrls: boolean;

  constructor(products: readonly OwnProduct[]) {
    this.hasUrls = products.some(({ urls }) => urls?.length);
    for (const product of products) {
      for (const page of new Set(product.urls?.map(addressKeyOf))) this.add(`url ${page}`, product);
      if (product.gtin) this.add(`gtin ${product.gtin}`, product);
      const part = brandAndMpnKey(product.brand, product.mpn);
      if (part) this.add(`mpn ${part}`, product);
    }
  }

  byPage(pageKey: string): readonly OwnProduct[] {
    return this.byKey.get(`url ${pageKey}`) ?? [];
  }

  byGtin(gtin: string | null): readonly OwnProduct[] {
    return (gtin && this.byKey.get(`gtin ${gtin}`)) || [];
  }

  byMpn(brand: string | null, mpn: string | null): readonly OwnProduct[] {
    const part = brandAndMpnKey(brand, mpn);
    return (part && this.byKey.get(`mpn ${part}`)) || [];
  }

  private add(key: string, product: OwnProduct): void {
    const known = this.byKey.get(key);
    if (known) known.push(product);
    else this.byKey.set(key, [product]);
  }
}
