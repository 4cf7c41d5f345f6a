import { htmlPage } from '../helpers/shop-pages.js';

export const GTINS = ['4006381333931', '5901234123457', '4012345678901', '0036000291452'];

export interface Rival {
  name?: string;
  price?: string;
  currency?: string;
  stock?: string;
  condition?: string;
  taxIncluded?: boolean;
  gtin?: string;
  brand?: string;
  mpn?: string;
  /** A second block of markup with this price, which quarantines the page. */
  stalePrice?: string;
  variants?: (Rival & { size: string; sku: string })[];
}

function offerOf({ price, currency = 'EUR', stock = 'InStock', condition, taxIncluded }: Rival) {
  const amount = { price, priceCurrency: currency };
  return {
    '@type': 'Offer',
    ...amount,
    availability: `https://schema.org/${stock}`,
    itemCondition: condition && `https://schema.org/${condition}Condition`,
    priceSpecification:
      taxIncluded === undefined
        ? undefined
        : { '@type': 'UnitPriceSpecification', ...amount, valueAddedTaxIncluded: taxIncluded },
  };
}

export function rivalPage(rival: Rival): string {
  const { name = 'Gooseneck Kettle', gtin, brand, mpn, stalePrice, variants } = rival;
  const variantOf = (variant) => ({
    '@type': 'Product',
    name: `${name} ${variant.size}`,
    sku: variant.sku,
    size: variant.size,
    gtin: variant.gtin,
    mpn: variant.mpn,
    offers: { ...offerOf(variant), url: `?variant=${variant.sku}` },
  });
  const blocks = variants
    ? [
        {
          '@type': 'ProductGroup',
          productGroupID: 'G-1',
          variesBy: 'https://schema.org/size',
          hasVariant: variants.map(variantOf),
        },
      ]
    : [rival.price, stalePrice ?? []]
        .flat()
        .map((price) => ({ '@type': 'Product', offers: offerOf({ ...rival, price }) }));
  const head = blocks.map((block) => {
    const json = JSON.stringify({ '@context': 'https://schema.org', name, gtin, brand, mpn, ...block });
    return `<script type="application/ld+json">${json.replaceAll('<', '\\u003c')}</script>`;
  });
  const title = name.replaceAll('<', '&lt;');
  return htmlPage(title, `<main><h1>${title}</h1></main>`, head.join(''));
}
