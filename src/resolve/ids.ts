import { kindOfParameter, sessionParametersOf } from '../identity/parameters.js';
import {
  digest,
  productIdOf,
  type ShownProduct,
  VARIANT_SUFFIX_LENGTH,
  variantRowIdOf,
} from '../identity/product-id.js';
import { siteOf } from '../identity/shop.js';
import { trustedCanonicalUrl } from '../page/identity.js';
import { layoutOf } from '../page/layout/layout.js';
import { oncePerPage } from '../page/once-per-page.js';
import type { Page } from '../page/page.js';
import { resolveUrl } from '../page/urls.js';
import { comparableText } from '../values/text.js';
import { candidatesFor } from './decide.js';
import type { JoinedVariant } from './variants/join.js';
import { normalisedPathOf, parametersOf, type Selection } from './variants/select.js';

const LINKS_READ_FOR_SESSIONS = 200;

const sessionParametersOfPage = oncePerPage((page) => {
  const hrefs = page.anchors.slice(0, LINKS_READ_FOR_SESSIONS).map(({ attribs }) => attribs.href);
  const links = hrefs.flatMap((href) => (href?.startsWith('#') ? [] : (resolveUrl(href, page.baseUrl) ?? [])));
  return sessionParametersOf(links.filter((url) => siteOf(url) === siteOf(page.url)));
});

/** The ids of a product and its variants. None depends on price, stock or which variant is the default. */
export class Ids {
  readonly group: string;
  private readonly product: string;
  private readonly variantIds = new Map<JoinedVariant, string>();
  /** The variants that have a page to themselves, with its address. */
  private readonly ownPages = new Map<JoinedVariant, URL>();
  /** The names of the URL parameters that choose a variant. */
  private readonly variantParameters: Set<string>;
  private readonly shown: ShownProduct;

  constructor(
    private readonly page: Page,
    variants: JoinedVariant[],
    groupKey: string | undefined,
    sku?: string,
  ) {
    const urls = variants.map(({ url }) => (url ? URL.parse(url) : null));
    const paths = countBy(urls.flatMap((url) => (url ? [normalisedPathOf(url)] : [])));
    for (const [index, url] of urls.entries()) {
      if (url && paths.size > 1 && paths.get(normalisedPathOf(url)) === 1)
        this.ownPages.set(variants[index] as JoinedVariant, url);
    }
    this.variantParameters = variantParametersOf(variants, urls);
    this.nameVariants(variants);
    this.shown = {
      name: layoutOf(page).name,
      sku,
      isSession: (name) => sessionParametersOfPage(page).has(name),
      choosesVariant: (name) => this.variantParameters.has(name),
    };

    const canonical = trustedCanonicalUrl(page);
    // A canonical link to a sibling variant's page is not used, since it changes whenever the default variant does.
    const isSibling =
      canonical &&
      paths.size > 1 &&
      paths.has(normalisedPathOf(canonical)) &&
      normalisedPathOf(canonical) !== normalisedPathOf(page.url);
    const address = canonical && !isSibling ? canonical : page.url;
    this.product = productIdOf(address, this.shown);
    const firstPath = [...paths.keys()].sort()[0];
    const hasSharedPage = !paths.has(normalisedPathOf(address));
    const family = groupKey ? `group ${groupKey}` : paths.size > 1 && !hasSharedPage ? firstPath : undefined;
    this.group = family === undefined ? this.product : digest(`${siteOf(address)} ${family}`);
  }

  /** The shop's id for the variant, or else the most stable value that distinguishes it from the others. */
  ofVariant(variant: JoinedVariant): string {
    return this.variantIds.get(variant) as string;
  }

  /** The id of a row for the variant, and of a record whose URL selects it. */
  ofRow(variant: JoinedVariant): string {
    const ownPage = this.ownPages.get(variant);
    return ownPage ? productIdOf(ownPage, this.shown) : variantRowIdOf(this.product, this.ofVariant(variant));
  }

  ofRecord({ variant, by }: Selection, loneVariantIds: string[]): string {
    if (variant && by === 'url') return this.ofRow(variant);
    const choices = parametersOf(this.page.url).filter(
      ([name, value]) => this.chooses(name) && !loneVariantIds.includes(value),
    );
    const [first] = choices;
    if (!first) return this.product;
    const isVariantId = choices.length === 1 && /variant|variation/i.test(first[0]);
    return variantRowIdOf(this.product, isVariantId ? first[1] : choices.sort().join('&'));
  }

  private chooses(parameter: string): boolean {
    return this.variantParameters.has(parameter) || kindOfParameter(parameter) === 'variant';
  }

  private nameVariants(variants: JoinedVariant[]): void {
    const choices = variants.map((variant) => {
      const [sku, gtin, name] = (['sku', 'gtin', 'name'] as const).map(
        (field) => candidatesFor(field, [variant])[0]?.value as string | undefined,
      );
      const options = Object.values(variant.options).map(comparableText).join('-');
      return [
        ...new Set(
          [
            variant.id,
            sku,
            gtin,
            options,
            variant.url && digest(variant.url, VARIANT_SUFFIX_LENGTH),
            name && comparableText(name),
          ].filter(Boolean) as string[],
        ),
      ];
    });
    const uses = countBy(choices.flat());
    for (const [index, variant] of variants.entries()) {
      this.variantIds.set(variant, choices[index]?.find((choice) => uses.get(choice) === 1) ?? `variant-${index + 1}`);
    }
  }
}

/** The names of the parameters in which the variants of one page differ. */
function variantParametersOf(variants: JoinedVariant[], urls: (URL | null)[]): Set<string> {
  const firstValues = new Map<string, string>();
  const names = new Set(variants.flatMap(({ urlParameters }) => Object.keys(urlParameters)));
  for (const url of urls) {
    for (const [name, value] of url ? parametersOf(url) : []) {
      const key = `${url?.pathname} ${name}`;
      if ((firstValues.get(key) ?? value) !== value) names.add(name);
      firstValues.set(key, value);
    }
  }
  // A parameter that may name the product itself, as in `product.php?id=7`, must stay part of the product's id.
  for (const name of names) if (/^(id|p|pid|products?_?id)$/i.test(name)) names.delete(name);
  return names;
}

function countBy(keys: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}
