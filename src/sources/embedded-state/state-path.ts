import type { PageIdentity } from '../../page/identity.js';
import { wordsOfKey } from './key-words.js';

const LONGEST_LABEL = 100;

/** The payload's label, then keys and array positions. */
export type StatePath = readonly (string | number)[];

const ELSEWHERE = new RegExp(
  `(?:^| )(?:${[
    'recommend\\w*|recos?|recs|related|similars?|suggest\\w*|up ?sells?|cross ?sell\\w*|xsell|also|together|fbt',
    'recent\\w*|last (?:viewed|seen|visited)|history|trending|popular|best ?sellers?|sponsored|ads|alternatives?',
    'accessor\\w+|add ?ons?|complementary|warrant\\w+|insurances?|gift ?wrap\\w*|gifts|samples|ancillary',
    'bundled?s? (?:items|products)|siblings?|carousels?|impressions?|item list|product list|view category',
    '(?<!add to |add |to )(?:mini ?)?(?:cart|basket|bag)|wish ?lists?|favou?rites|compare (?:list|products)|checkout',
    'collection viewed|search submitted|secondary offers|other (?:offers|sellers)',
    'quick ?(?:view|shop)|select (?:item|promotion)|search results?|facets?|filters?|reviews|breadcrumbs?',
    '(?:mega ?)?menus?|navigation|footer|translations?|i 18 n|messages|dictionary|shipping|selling plans?',
  ].join('|')})(?: |$)`,
);
const TRACKING =
  /layer|gtag|gtm|ga4|fbq|ttq|pintrk|utag|tealium|ecommerce|analytic|track|pixel|digitaldata|_learnq|klaviyo|criteo|tag_params|tc_\w*vars|omniture|_paq/i;
const PRODUCT_VIEW = /view_?item|view_?content|detail|product_?view|view(?:ed)?[_ ]?product/i;
const THE_PRODUCT =
  /^(?:(?:data|current|main|selected|initial|active|page|get|ssr) )*(?:product|pdp|article|item(?= detail))(?: (?:data|details?|info|json|model|state|page|view|object|by \w+(?: id)?))*$/;

/** Whether a key, label or event name opens something other than the page's product. */
export function namesOtherContent(key: string): boolean {
  // A route or a cache key may hold the product's own name, whose words mean nothing here.
  if (/[/:]/.test(key)) return false;
  return ELSEWHERE.test(wordsOfKey(key).join(' '));
}

export function isTrackingPath(path: StatePath): boolean {
  return path.some((step) => typeof step === 'string' && TRACKING.test(step));
}

export function namesProductView(text: string): boolean {
  return PRODUCT_VIEW.test(text);
}

/** Whether the path ends at "the product", as `pageProps.product` and `pdp.data` do. */
export function namesTheProduct(path: StatePath): boolean {
  const last = path.findLast((step) => !/^(data|item|value|current|details?)$/.test(String(step)));
  return typeof last === 'string' && THE_PRODUCT.test(wordsOfKey(last.split('.').at(-1) as string).join(' '));
}

/** The path as it reads on every page of the shop: positions, ids and slugs are left out. */
export function locationOf([label, ...steps]: StatePath, identity: PageIdentity): string {
  const stable = steps.map((step) => {
    if (typeof step === 'number') return '[]';
    return /^[A-Za-z_$]{1,40}$/.test(step) && (step.startsWith('product') || identity.matchUrl(step) !== 'same')
      ? `.${step}`
      : '.*';
  });
  return (
    String(label)
      .slice(0, LONGEST_LABEL)
      .replace(/[\da-f]*\d{2}[\w-]*/gi, '*') + stable.join('')
  );
}
