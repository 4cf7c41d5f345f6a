import { kindOfParameter } from '../../identity/parameters.js';
import { hasGenericPath, isHomePage, pageKeyOf } from '../../identity/same-page.js';
import { siteOf } from '../../identity/shop.js';
import { routeOf } from '../../identity/url-parts.js';
import { anyOf, PAGE_NUMBER_WORDS } from '../../values/code-words.js';

const PAGE_SEGMENT = new RegExp(`/${anyOf(PAGE_NUMBER_WORDS, 'strona|sayfa')}[/_-]?(\\d+)(?:\\.html?)?/?$`, 'i');
const PAGE_NUMBER = /^\d{1,6}$/;
/** These count products from 0, where other paging parameters count pages from 1. */
const OFFSET_NAME = /^(start|offset|from|limitstart|pgnr)$/i;
const LAYOUT_VALUE = /^(all|grid|list|table|tiles?|compact|\d+)$/i;
/** What joins a category's number or name to its subcategory's: `20_27`, `20,27`, `kitchen/kettles`. */
const LEVEL_SEPARATOR = /^[_,./:|-]/;
const SUBCATEGORY_NAME = /^(id_?)?(sub|s?cat|c?path|kateg|rubri|group|gruppe|dep(t|artment)|section)/i;

type Pair = [name: string, value: string];

/** Reads the addresses of one site's listings: which listing, which page of it, and which view. */
export class ListingAddresses {
  /** Parameters that carry a session under a name of the shop's own. */
  readonly sessionParameters = new Set<string>();
  /** Whether the site numbers its pages from 0, as Drupal does, so that `page=1` is a listing's second page. */
  countsPagesFromZero = false;

  /** A key that is the same for all pages, sort orders and page sizes of one listing. */
  keyOf(url: URL): string {
    const first = PAGE_SEGMENT.test(url.pathname) ? new URL(url) : url;
    if (first !== url) first.pathname = url.pathname.replace(PAGE_SEGMENT, '/');
    return pageKeyOf(first, (name, value) => !this.namesListing(url, [name, value]));
  }

  /** A key for one page of a listing, whatever its sort order or page size. Session parameters are left out of it. */
  pageKeyOf(url: URL): string {
    return this.keyOf(url) + this.pageNumberOf(url);
  }

  /** A key that differs between the sort orders and page sizes of a listing. */
  viewKeyOf(url: URL): string {
    return pageKeyOf(url, (name, value) => this.isIgnored([name, value]));
  }

  /** The page number as a suffix for keys, such as ` page 2`. It is empty for a listing's first page. */
  pageNumberOf(url: URL): string {
    const [name, number] = (url.search && [...url.searchParams].find((pair) => isPageNumber(url, pair))) || [
      '',
      PAGE_SEGMENT.exec(url.pathname)?.[1],
    ];
    const isFirst =
      number === undefined ||
      number === '0' ||
      (number === '1' && !OFFSET_NAME.test(name) && !this.countsPagesFromZero);
    return isFirst ? '' : ` page ${number}`;
  }

  /** Whether the "next" link of a listing's first page leads to page 1, which shows that pages are numbered from 0. */
  leadsToPageOne(page: URL, next: URL): boolean {
    const numberOf = (url: URL): string | undefined =>
      [...url.searchParams].find((pair) => isPageNumber(url, pair))?.[1];
    return numberOf(next) === '1' && (numberOf(page) ?? '0') === '0';
  }

  /** Whether the address has no sort order, page size or filter. */
  isPlain(url: URL): boolean {
    const isGeneric = hasGenericPath(url);
    return this.pairsOf(url).every(
      (pair) => !isDisplay(pair) && (isGeneric || isPageNumber(url, pair) || kindOfParameter(pair[0]) !== 'unknown'),
    );
  }

  /** Whether the link shows the listing at `page` again, sorted, resized or filtered. */
  isViewOf(link: URL, page: URL): boolean {
    if (!link.search || pathWithoutPage(link) !== pathWithoutPage(page) || routeOf(link) !== routeOf(page))
      return false;
    if (this.keyOf(link) === this.keyOf(page)) return true;
    const own = this.pairsOf(page).filter((pair) => this.namesListing(page, pair));
    // On a bare script such as `/index.php`, an added parameter names another page and not a view.
    if (isHomePage(page) || (own.length === 0 && hasGenericPath(page))) return false;
    const isProduct = (pair: Pair): boolean => kindOfParameter(pair[0]) === 'product' && !isPageNumber(link, pair);
    const leadsElsewhere = (pair: Pair): boolean =>
      isProduct(pair) || (SUBCATEGORY_NAME.test(pair[0]) && !page.searchParams.has(...pair));
    return own.every((pair) => link.searchParams.has(...pair)) && !this.pairsOf(link).some(leadsElsewhere);
  }

  /** The parameters by which a view differs from the listing with this key. */
  parametersOfView(view: URL, listingKey: string): string[] {
    const own = new URLSearchParams(/\?([^#]*)/.exec(listingKey)?.[1]);
    const added = this.pairsOf(view).filter((pair) => !own.has(...pair) && !isPageNumber(view, pair));
    return [...new Set(added.map(([name]) => name))];
  }

  /**
   * Whether the address puts the link in or under the category: `/kitchen/kettles` under `/kitchen.html`, and
   * `path=20_27` under `path=20`. A filter that the user chose has to be kept.
   */
  isUnder(link: URL, category: URL): boolean {
    if (isHomePage(category) || siteOf(link) !== siteOf(category)) return false;
    const chosen = this.pairsOf(category).filter(
      (pair) => this.namesListing(category, pair) && kindOfParameter(pair[0]) !== 'market',
    );
    const keepsChoice = chosen.every(([name, value]) =>
      link.searchParams.getAll(name).some((own) => own === value || isDeeper(name, own, value)),
    );
    return keepsChoice && folderOf(link).startsWith(folderOf(category));
  }

  /**
   * Whether both URLs give a category's full path from the root, as `cPath=1_4` does, so that `isUnder` is conclusive.
   */
  haveFullPaths(a: URL, b: URL): boolean {
    return [...a.searchParams.keys()].some((name) => /^c?path$/i.test(name) && b.searchParams.has(name));
  }

  private pairsOf(url: URL): Pair[] {
    return url.search ? [...url.searchParams].filter((pair) => !this.isIgnored(pair)) : [];
  }

  private namesListing(url: URL, pair: Pair): boolean {
    return !this.isIgnored(pair) && !isDisplay(pair) && !isPageNumber(url, pair);
  }

  private isIgnored([name, value]: Pair): boolean {
    const kind = kindOfParameter(name);
    // An empty known parameter, such as `filter_id=`, chooses nothing. An unknown one, such as `?kettle`, may name a
    // page.
    return this.sessionParameters.has(name) || kind === 'tracking' || (value === '' && kind !== 'unknown');
  }
}

function isDisplay([name, value]: Pair): boolean {
  return kindOfParameter(name) === 'display' || (/^(view|mode|show)$/i.test(name) && LAYOUT_VALUE.test(value));
}

function isPageNumber(url: URL, [name, value]: Pair): boolean {
  if (!PAGE_NUMBER.test(value)) return false;
  if (name !== 'p') return kindOfParameter(name) === 'paging';
  // Magento pages a category with `p`, and WordPress numbers a product with it.
  const isListing = [...url.searchParams.keys()].some((other) => kindOfParameter(other) === 'listing');
  return isListing || !hasGenericPath(url);
}

function isDeeper(name: string, value: string, parent: string): boolean {
  const kind = kindOfParameter(name);
  return kind !== 'route' && value.startsWith(parent) && LEVEL_SEPARATOR.test(value.slice(parent.length));
}

function pathWithoutPage({ pathname }: URL): string {
  return pathname.replace(PAGE_SEGMENT, '').replace(/\/$/, '');
}

function folderOf(url: URL): string {
  return `${pathWithoutPage(url).replace(/(\/index)?\.\w{3,4}$/, '')}${routeOf(url)
    .replace(/^#!?\/?/, '/')
    .replace(/\/?(\?.*)?$/, '')}/`;
}
