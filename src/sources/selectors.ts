import { load } from 'cheerio/slim';
import type { Element } from 'domhandler';
import { parseSelectorRule } from '../config/selector-rule.js';
import type { SiteConfig } from '../config/site-config.js';
import type { DescribedProduct } from '../model/candidate.js';
import { joinCells } from '../model/field-values.js';
import { AMOUNT_FIELDS, type Field, fieldRow } from '../model/fields.js';
import { joinSplitNumber } from '../page/layout/split-prices.js';
import { textOf } from '../page/text.js';
import { childrenOf } from '../page/tree.js';
import { readButtonWording, readStockWording } from '../values/availability.js';
import { findAmounts } from '../values/price-text.js';
import { collapseSpace } from '../values/text.js';
import { hasWording } from '../values/wording.js';
import type { Proposals } from './proposals.js';

const MOST_MATCHES = 200;

type Find = (rule: string) => { elements: Element[]; attribute: string | null };

/** A site config's selectors. For each field, the first rule that yields a value stands; later rules are fallbacks. */
export function readSelectors(proposals: Proposals, site: SiteConfig | undefined): DescribedProduct[] {
  if (!site?.selectors && !site?.customFields) return [];
  const root = load(proposals.page.document).root();
  const find: Find = (rule) => {
    const { css, attribute } = parseSelectorRule(rule);
    return { elements: root.find(css).toArray().slice(0, MOST_MATCHES), attribute };
  };
  const product = proposals.product('selectors', 'own');
  for (const [field, rules] of Object.entries(site.selectors ?? {}) as [Field, string | string[]][]) {
    [rules].flat().some((rule, index) => {
      const found = find(rule);
      const texts = valuesOf(found, field);
      const propose = (raw: string | string[]): boolean =>
        proposeMatch(proposals, product, { field, raw, rule, weak: index > 0, isShown: !found.attribute });
      return fieldRow(field).most === undefined ? texts.some(propose) : propose(texts);
    });
  }
  const custom = Object.entries(site.customFields ?? {}).map(([name, rules]) =>
    joinCells(name, firstValue(rules, find)),
  );
  proposals.add(product, 'custom', custom, 'customFields');
  return [product];
}

function firstValue(rules: string | string[], find: Find): string {
  for (const rule of [rules].flat()) {
    const value = valuesOf(find(rule), 'custom').map(collapseSpace).find(Boolean);
    if (value) return value;
  }
  return '';
}

function valuesOf({ elements, attribute }: ReturnType<Find>, field: Field): string[] {
  return elements.map((element) => (attribute ? (element.attribs[attribute] ?? '') : defaultValue(element, field)));
}

function defaultValue(element: Element, field: Field): string {
  const { content, src, href, value } = element.attribs;
  const { type } = fieldRow(field);
  if (type === 'image' || type === 'images') return element.attribs['data-src'] ?? src ?? content ?? href ?? '';
  if (element.name === 'meta' || element.name === 'link' || element.name === 'input')
    return content ?? href ?? value ?? '';
  if (type === 'pairs') return rowIn(element);
  return type === 'amount' || type === 'charge' ? joinSplitNumber(element) : textOf(element);
}

/** A selector for specifications matches the rows: a term, a line with a colon, or an element of two cells. */
function rowIn(element: Element): string {
  const siblings = element.name === 'dt' ? childrenOf(element.parent as Element) : [];
  const cells = siblings.length > 0 ? siblings.slice(siblings.indexOf(element)).slice(0, 2) : childrenOf(element);
  const [name = '', ...values] =
    cells.length > 1 ? cells.map((cell) => textOf(cell)) : textOf(element).split(/[:：](.*)/);
  return joinCells(name, values.join(' '));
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
  if (typeof raw === 'string' && isShown && (AMOUNT_FIELDS.has(field) || fieldRow(field).type === 'charge')) {
    const amounts = findAmounts(raw, { locale: proposals.page.locale ?? undefined });
    const found = amounts.find(({ currencyRaw }) => currencyRaw) ?? amounts[0];
    if (!AMOUNT_FIELDS.has(field))
      return (
        proposals.add(product, field, found ? Number(found.amount) : hasWording(raw, 'free') ? 0 : null, rule, {
          weak,
        }) !== null
      );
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
