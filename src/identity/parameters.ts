import { anyOf, PAGE_NUMBER_WORDS } from '../values/code-words.js';

/**
 * A first guess at what a query parameter is for. What the page shows can overrule any kind but `tracking`.
 * - `tracking`: analytics, or a session under a well-known name.
 * - `referral`: usually says where a visitor came from, but some shops name a product by it (`item.php?ref=KETTLE`).
 * - `product`: names a product. `variant`: chooses one of its variants.
 * - `listing`: names a category, brand or search. On a product's address it only says how the shopper got there.
 * - `paging` and `display`: which part of a listing is shown, and in what order or layout.
 * - `route`: chooses the kind of page on a shop that has one script. `market`: language, country or currency.
 */
export type ParameterKind = keyof typeof NAMES | 'unknown';

const namePatternOf = (names: string): RegExp => new RegExp(`^(${names.trim().split(/\s+/).join('|')})$`, 'i');

const NAMES = {
  tracking: namePatternOf(`
    utm_\\w* mc_[ce]id [gd]clid gclsrc [gw]braid gad_\\w+ fbclid msclkid ttclid twclid yclid igshid srsltid _ga _gl
    _hs\\w+ _pos _sid _ss _psq _fid pr_(prod_strat|rec_id|rec_pid|ref_pid|seq|choice)
    pk_(campaign|cpn|kwd|keyword|source|medium|content|cid|vid) mtm_\\w+ spm ref_ awc irclickid cjevent
    phpsessid jsessionid aspsessionid\\w* sessionid session_id sessid oscsid zenid cfid cftoken`),
  referral: namePatternOf('ref referrer affiliate aff_?id campaign source session sid'),
  product: namePatternOf(`
    id p pid (id_?)?(products?|prod|produit|produkt|producto|prodotto|item|article|artikel|goods)(_?(id|no|nr|code))?
    pr_?id art_?(id|no|nr) anid sarticle sku`),
  variant: namePatternOf(
    'variant(_?id)? variation(_?id)? id_product_attribute attribute_\\w+ dwvar_.+ skuid idsku colou?r size',
  ),
  listing: namePatternOf(`
    c?path (id_?)?(cat|category|categoria|categorie|kategorie|collection)(_?id)? cnid cgid scategory
    (id_?)?(manufacturers?|brand)(_?id)? filter_id keywords? search(_?query)? q tag`),
  paging: namePatternOf(`
    pg _?pgn paged pagenum(ber)? page_?(no|nr|num|number|index) current_?page product-page pagen_\\d+ pgnr spage
    ${anyOf(PAGE_NUMBER_WORDS)} strona sayfa start offset from limitstart`),
  display: namePatternOf(`
    sort(ing|_?by|_?order|_?dir|\\[\\w*\\])? s?order(_?by|_?way)? disp_order dir limit s?per_?page page_?size
    (results|items)_?per_?page product_list_(order|dir|limit|mode) view_?mode layout(_?type)? display`),
  route: namePatternOf('route rt main_page controller dispatch cl _a target option task view act action do module'),
  market: namePatternOf(
    'lang(uage)?(_?(id|code))? id_lang locale hl country region (id_)?currency cur shp (___)?store',
  ),
};
const KINDS = Object.entries(NAMES) as [ParameterKind, RegExp][];
const MOST_NAMES_REMEMBERED = 2_000;
const kindByName = new Map<string, ParameterKind>();

export function kindOfParameter(name: string): ParameterKind {
  let kind = kindByName.get(name);
  if (kind === undefined) {
    kind = KINDS.find(([, names]) => names.test(name))?.[0] ?? 'unknown';
    if (kindByName.size >= MOST_NAMES_REMEMBERED) kindByName.clear();
    // A copy, since a name that is sliced from a page would keep the whole page in memory.
    kindByName.set(structuredClone(name), kind);
  }
  return kind;
}

/**
 * Whether the parameter names a product, by its name or by ending as the names of identifiers do (`wid`, `artcode`).
 */
export function mayNameProduct(name: string, value: string): boolean {
  const kind = kindOfParameter(name);
  if (value === '') return false;
  return (
    kind === 'product' || (kind === 'unknown' && /(id|no|nr|num|number|code|art)$/i.test(name) && !isVolatile(value))
  );
}

/** Whether the parameter is one such as `product_id`. A bare `id` or `p` numbers articles and pages too. */
export function isProductNumberParameter(name: string): boolean {
  return kindOfParameter(name) === 'product' && !/^(id|p)$/i.test(name);
}

/** The value of a parameter such as `product_id`. */
export function productNumberOf(url: URL): string | undefined {
  if (!url.search) return undefined;
  return [...url.searchParams].find(([name]) => isProductNumberParameter(name))?.[1];
}

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** Sixteen or more letters and digits in a row, with some of each, or a number longer than any GTIN. */
const RANDOM_RUN = /(?<![a-z\d])(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16}|\d{20}/i;
/** Unix time in seconds or milliseconds from 2017 to 2036, or a date with a time of day. */
const TIMESTAMP = /^((1[5-9]|20)\d{8}(\d{3}|\.\d+)?|20\d\d-?[01]\d-?[0-3]\d[T _-]?[0-2]\d[:-]?[0-5]\d.*)$/;

/** Whether the value looks like a session token or a timestamp, which the next visit will not repeat. */
export function isVolatile(value: string): boolean {
  return RANDOM_RUN.test(value) || UUID.test(value) || TIMESTAMP.test(value);
}

const SHORT_TOKEN = /^(?=.*\d)[\w,.-]{8,}$/;
const FEWEST_PAGES_WITH_TOKEN = 3;

/**
 * The parameters that carry a session, whatever they are called: one token that a page puts on most of its links
 * within the shop. A product's own id goes on a few links only, such as those to its reviews.
 */
export function sessionParametersOf(links: readonly URL[]): Set<string> {
  const pages = new Set<string>();
  const pagesByToken = new Map<string, Set<string>>();
  for (const url of links) {
    pages.add(url.pathname + url.search);
    for (const [name, value] of url.search ? url.searchParams : []) {
      if (!SHORT_TOKEN.test(value) || kindOfParameter(name) !== 'unknown') continue;
      const token = `${name}=${value}`;
      pagesByToken.set(token, (pagesByToken.get(token) ?? new Set()).add(url.pathname + url.search));
    }
  }
  const common = [...pagesByToken].filter(([, { size }]) => size >= FEWEST_PAGES_WITH_TOKEN && size * 2 > pages.size);
  return new Set(common.map(([token]) => token.slice(0, token.indexOf('='))));
}
