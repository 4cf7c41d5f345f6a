import { load } from 'cheerio/slim';
import type { Element } from 'domhandler';
import { parseSelectorRule } from '../config/selector-rule.js';
import type { SiteConfig } from '../config/site-config.js';
import type { DescribedProduct } from '../model/candidate.js';
import { AMOUNT_FIELDS, type Field } from '../model/fields.js';
import { joinSplitNumber } from '../page/layout/split-prices.js';
import { textOf } from '../page/text.js';
import { readButtonWording, readStockWording } from '../values/availability.js';
import { findAmounts } from '../values/price-text.js';
import type { Proposals } from './proposals.js';

const MOST_MATCHES = 100;

/** A site config's selectors. For each field, the first rule that yields a value stands; later rules are fallbacks. */
export function readSelectors(proposals: Proposals, site: SiteConfig | undefined): DescribedProduct[] {
  if (!site?.selectors) return [];
  const root = load(proposals.page.document).root();
  const product = proposals.product('selectors', 'own');
  for (const [field, rules] of Object.entries(site.selectors) as [Field, string | string[]][]) {
    [rules].flat().some((rule, index) => {
      const { css, attribute } = parseSelectorRule(rule);
      const texts = root
        .find(css)
        .toArray()
        .slice(0, MOST_MATCHES)
        .map((element) => (attribute ? (element.attribs[attribute] ?? '') : defaultValue(element, field)));
      const propose = (raw: string | string[]): boolean =>
        proposeMatch(proposals, product, { field, raw, rule, weak: index > 0, isShown: !attribute });
      return field === 'images' || field === 'breadcrumbs' ? propose(texts) : texts.some(propose);
    });
  }
  return [product];
}

function defaultValue(element: Element, field: Field): string {
  const { content, src, href, value } = element.attribs;
  if (field === 'image' || field === 'images') return element.attribs['data-src'] ?? src ?? content ?? href ?? '';
  if (element.name === 'meta' || element.name === 'link' || element.name === 'input')
    return content ?? href ?? value ?? '';
  return AMOUNT_FIELDS.has(field) ? joinSplitNumber(element) : textOf(element);
}

interface Match {
  field: Field;
  raw: string | string[];
  rule: string;
  weak: boolean;
  /** Text for shoppers follows the page's locale; an attribute is read as markup. */
  isShown: boolean;
}

function proposeMatch(proposals: Proposals, product: DescribedProduct, match: Match): boolean {
  const { field, raw, rule, weak, isShown } = match;
  if (typeof raw === 'string' && isShown && AMOUNT_FIELDS.has(field)) {
    const amounts = findAmounts(raw, { locale: proposals.page.locale ?? undefined });
    const found = amounts.find(({ currencyRaw }) => currencyRaw) ?? amounts[0];
    return found !== undefined && proposals.addShownAmount(product, field, { ...found, raw }, rule, { weak }) !== null;
  }
  if (typeof raw === 'string' && field === 'availability') {
    const button = readButtonWording(raw);
    const stock =
      readStockWording(raw) ??
      (button && (button === 'buy' ? 'InStock' : button === 'preorder' ? 'PreOrder' : 'OutOfStock'));
    return proposals.add(product, field, stock ?? raw, rule, { weak }) !== null;
  }
  return proposals.add(product, field, raw, rule, { weak }) !== null;
}
