import { isHomePage } from '../identity/same-page.js';
import { identityOf, isShopName } from '../page/identity.js';
import type { Page } from '../page/page.js';
import { resolveUrl } from '../page/urls.js';
import { Vocabulary } from '../values/detail-wording.js';
import { plainText } from '../values/text.js';

export interface Crumb {
  name: string;
  /** As the page writes it. */
  link?: string;
}

const NO_CATEGORY = new Vocabulary(['noCategory', 'category', 'description', 'brandLabel']);
const CODE_LABELS = new Vocabulary(['skuLabel']);
/** What Magento and WooCommerce call a product's type. */
const PRODUCT_TYPE = /^(?:simple|configurable|grouped|bundle|variable|virtual|downloadable|external|product)$/;
const LONGEST_TEXT = 500;
const BACK_TO =
  /^(?:[<‹«←]\s*)?(?:back to|return to|zurück zu[rm]?|retour à|volver a|torna a|terug naar)\s(?:the |all )?/i;
/** A crumb that shares at least this fraction of its words with the product's name is that name, perhaps shortened. */
const NAME_MATCH = 0.5;
const LINKED_NAME_MATCH = 0.9;

/** Separators such as "›" and "::", which some shops write into the crumb's own text. */
export function withoutSeparators(crumb: string): string {
  return crumb.slice(0, LONGEST_TEXT).replace(/^[\s/\\|>›»→·•]+|^\s*::+\s*|\s*::+\s*$|[\s/\\|>›»→·•]+$/g, '');
}

/** The last crumb before the product, unless it is the home page or the whole shop. */
export function categoryIn(trail: readonly Crumb[], page: Page): string | undefined {
  const crumbs = trail.map(({ name, link }) => ({
    name: withoutSeparators(plainText(name)).replace(BACK_TO, ''),
    link,
  }));
  // A product that is filed in several places may have a trail for each, one after the other.
  const isEnd = (crumb: Crumb, at: number): boolean =>
    at === crumbs.length - 1
      ? namesProduct(crumb, crumbs, page)
      : at > 0 &&
        !crumb.link &&
        crumbs[at - 1]?.link !== undefined &&
        identityOf(page).matchName(crumb.name) >= LINKED_NAME_MATCH;
  const end = crumbs.findIndex(isEnd);
  const before = end === -1 ? crumbs : crumbs.slice(0, end);
  return before.findLast((crumb, at) => isCategory(crumb, at, page))?.name;
}

function namesProduct({ name, link }: Crumb, trail: Crumb[], page: Page): boolean {
  const identity = identityOf(page);
  const target = link ? identity.matchUrl(link) : null;
  if (target === 'same') return true;
  // A product may be named like its category, and then only the link tells them apart.
  if (target === 'other') return name.includes(' ') && identity.matchName(name) >= LINKED_NAME_MATCH;
  if (identity.matchName(name) >= NAME_MATCH || CODE_LABELS.opening(name) || /\d{4}|(?:\.{3}|…)$/.test(name))
    return true;
  return trail.some((crumb) => crumb.link) && page.title.toLowerCase().startsWith(name.toLowerCase());
}

function isCategory({ name, link }: Crumb, at: number, page: Page): boolean {
  if (!/[\p{L}\d]/u.test(name) || NO_CATEGORY.topicOf(name) || isShopName(page, name)) return false;
  const url = at === 0 && link && !link.startsWith('#') ? resolveUrl(link, page.baseUrl) : null;
  return !(url && isHomePage(url));
}

/** A markup's category, which may be a path: "Home & Garden > Kitchen". An address or an id is no name. */
export function lastOfCategoryPath(path: string | undefined): string | undefined {
  if (!path || /^(?:https?:)?\//.test(path)) return undefined;
  const last = plainText(path.slice(0, LONGEST_TEXT))
    .split(/\s?[<>›»|]\s?|\s\/\s|(?<=\S)\/(?=.*\/|\p{Lu}\p{Ll}+$)/u)
    .findLast(Boolean);
  return last && /\p{L}/u.test(last) && !NO_CATEGORY.topicOf(last) && !PRODUCT_TYPE.test(last) ? last : undefined;
}
