import { createHash } from 'node:crypto';
import { trustedCanonicalUrl } from '../page/identity.js';
import type { Page } from '../page/page.js';
import { segmentsOf, withoutTracking } from '../page/urls.js';
import { comparableText } from '../values/text.js';
import { candidatesFor } from './decide.js';
import type { JoinedVariant } from './variants/join.js';
import { parametersOf, pathOf, type Selection } from './variants/select.js';

/** Parameters that choose a variant on widespread platforms, known even when the page lists no variants. */
const VARIANT_PARAMETER =
  /^(variant(_?id)?|variation(_?id)?|id_product_attribute|attribute_\w+|dwvar_.+|skuid|idsku|colou?r|size)$/i;

/** The ids of a product and its variants. None depends on price, stock or which variant is the default. */
export class Ids {
  readonly group: string;
  private readonly product: string;
  private readonly variantIds = new Map<JoinedVariant, string>();
  /** The variants that have a page to themselves, with its address. */
  private readonly ownPages = new Map<JoinedVariant, URL>();
  private readonly choosing: Set<string>;

  constructor(
    private readonly page: Page,
    variants: JoinedVariant[],
    groupKey: string | undefined,
  ) {
    const urls = variants.map(({ url }) => (url ? URL.parse(url) : null));
    const paths = countBy(urls.flatMap((url) => (url ? [pathOf(url)] : [])));
    for (const [index, url] of urls.entries()) {
      if (url && paths.size > 1 && paths.get(pathOf(url)) === 1)
        this.ownPages.set(variants[index] as JoinedVariant, url);
    }
    this.choosing = choosingParameters(variants, urls);
    this.nameVariants(variants);

    const canonical = trustedCanonicalUrl(page);
    // A canonical link to a sibling's page follows the default variant.
    const isSibling =
      canonical && paths.size > 1 && paths.has(pathOf(canonical)) && pathOf(canonical) !== pathOf(page.url);
    const address = canonical && !isSibling ? canonical : page.url;
    this.product = digest(this.addressKey(address));
    const firstPath = [...new Set([...paths.keys()])].sort()[0];
    const hasSharedPage = !paths.has(pathOf(address));
    const family = groupKey ? `group ${groupKey}` : paths.size > 1 && !hasSharedPage ? firstPath : undefined;
    this.group = family === undefined ? this.product : digest(`${hostKey(address)} ${family}`);
  }

  /** The shop's id for the variant, or the steadiest thing that tells it from the others. */
  ofVariant(variant: JoinedVariant): string {
    return this.variantIds.get(variant) as string;
  }

  /** The id of a row for the variant, and of a record whose URL selects it. */
  ofRow(variant: JoinedVariant): string {
    const ownPage = this.ownPages.get(variant);
    return ownPage ? digest(this.addressKey(ownPage)) : `${this.product}-${digest(this.ofVariant(variant), 8)}`;
  }

  ofRecord({ variant, by }: Selection, loneVariantIds: string[]): string {
    if (variant && by === 'url') return this.ofRow(variant);
    const choices = parametersOf(this.page.url).filter(
      ([name, value]) => this.chooses(name) && !loneVariantIds.includes(value),
    );
    if (choices.length === 0) return this.product;
    return `${this.product}-${digest(choices.length === 1 && /variant|variation/i.test(choices[0]?.[0] ?? '') ? (choices[0]?.[1] ?? '') : choices.sort().join('&'), 8)}`;
  }

  private chooses(parameter: string): boolean {
    return this.choosing.has(parameter) || VARIANT_PARAMETER.test(parameter);
  }

  private addressKey(url: URL): string {
    const query = [...withoutTracking(url).searchParams].filter(([name]) => !this.chooses(name)).sort();
    // A single-page shop keeps its route in the fragment.
    const route = /^#[!/]/.test(url.hash) && segmentsOf(url).length === 0 ? url.hash : '';
    return `${hostKey(url)}${url.pathname.replace(/;jsessionid=[^/]*|\/+$/gi, '')}?${query.join('&')}${route}`;
  }

  private nameVariants(variants: JoinedVariant[]): void {
    const choices = variants.map((variant) => {
      const [sku, gtin, name] = (['sku', 'gtin', 'name'] as const).map(
        (field) => candidatesFor(field, [variant])[0]?.value as string | undefined,
      );
      const options = Object.values(variant.options).map(comparableText).join('-');
      return [
        ...new Set(
          [variant.id, sku, gtin, options, variant.url && digest(variant.url, 8), name && comparableText(name)].filter(
            Boolean,
          ) as string[],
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
function choosingParameters(variants: JoinedVariant[], urls: (URL | null)[]): Set<string> {
  const firstValues = new Map<string, string>();
  const names = new Set(variants.flatMap(({ urlParameters }) => Object.keys(urlParameters)));
  for (const url of urls) {
    for (const [name, value] of url ? parametersOf(url) : []) {
      const key = `${url?.pathname} ${name}`;
      if ((firstValues.get(key) ?? value) !== value) names.add(name);
      firstValues.set(key, value);
    }
  }
  // Where the parameter is all that names the product, as in `product.php?id=7`, it has to stay.
  for (const name of names) if (/^(id|p|pid|products?_?id)$/i.test(name)) names.delete(name);
  return names;
}

function hostKey({ host }: URL): string {
  return host.replace(/^www\./, '');
}

function countBy(keys: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

function digest(text: string, length = 16): string {
  return createHash('sha256').update(text).digest('hex').slice(0, length);
}
