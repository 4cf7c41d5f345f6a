import type { Element } from 'domhandler';
import { isShopName, titlesOf } from '../../../page/identity.js';
import { rawNamesOf } from '../../../page/layout/names.js';
import { Zone } from '../../../page/layout/zones.js';
import type { Page } from '../../../page/page.js';
import { textOf } from '../../../page/text.js';
import { closest, contains, endOf, orderOf } from '../../../page/tree.js';
import { anyOf, BRAND_WORDS } from '../../../values/code-words.js';
import { Vocabulary } from '../../../values/detail-wording.js';
import { comparableText } from '../../../values/text.js';
import type { ProductArea } from './product-area.js';

/** The search goes this many times further after the heading than before it. */
const AFTER_HEADING_FACTOR = 4;
const MOST_CHILDREN = 5;
const MOST_DESCENDANTS = 5;
/**
 * A brand that opens the product's name must be shorter than half of that name, after this many letters are added to
 * the name.
 */
const NAME_LENGTH_SLACK = 4;

export interface Byline {
  name: string;
  element: Element;
}

const BRAND_NAME = new RegExp(
  `${anyOf(BRAND_WORDS, 'byline|hersteller|marque')}(?!ing|[-_]?code)|(?<![a-z])(?:marca|marka|merk)(?![a-z])`,
  'i',
);
const BRAND_LINK =
  /[/?&_](?:brands?|manufacturers?|vendors|hersteller|marken?|marques?|marcas?|marchi|marka|merk(?:en)?|producent|znack[ay]|proizvoditel)(?:_?id)?(?:[/=?]|\.php)./i;
const SELLER_NAME = /(?:seller|merchant|(?:shop|store)[-_]?name)/i;
const SELLER_LINK = /[/?&](?:sellers?|merchants?|usr|magaza|vendeur|vendedor|verkaeufer)(?:_?id)?[/=]./i;
/** The words around the name in "Visit the Acme Store" and "by Acme". */
const AROUND_NAME =
  /^(?:visit (?:the )?|besuchen? (?:sie )?den |visiter la boutique |visita lo store di |visita la tienda de |visite a loja |bezoek de |(?:(?:see |view |shop )?(?:more|all)(?: products)? )?(?:by|from) |shop all |(?:mehr |alles |alle artikel )?von |par |por |di |od |от |від )|[ -](?:store|shop)$|のストアを表示$/giu;
const LABELS = new Vocabulary(['brandLabel', 'sellerLabel', 'reviews', 'shopTerms', 'choose', 'skuLabel']);
const WHOLE_SHOP = new Vocabulary(['noCategory']);
/** Text that is not a name: a label, a question, a percentage, a part number, or a lone "by" before the real name. */
const NO_NAME = /[:：?%]| \d{5}|^(?:by|von|de|par|por)$/i;
const LOGO = /^logo\b|\blogo$/i;
const LONGEST_NAME = 50;
const MOST_WORDS = 5;
/** How many elements before the heading are searched. */
const ELEMENTS_AROUND = 120;
/** How many pieces of text from the heading a brand, a plain link to it, and a seller may stand. */
const BRAND_REACH = 12;
const AT_HEADING = 3;
const SELLER_REACH = 60;

/** The brand and the seller where they stand near the heading with no label: as a link, a logo, or a named element. */
export function findBylines(page: Page, area: ProductArea): { brand?: Byline; seller?: Byline } {
  const { layout } = area;
  const { heading } = layout;
  if (!heading) return {};
  const nearest: { brand?: Byline & { distance: number }; seller?: Byline & { distance: number } } = {};
  // Fashion shops make the brand the heading, and only the title has the whole name.
  const names = [layout.name ?? '', titlesOf(page)[0] ?? ''].map(comparableText);
  const around = page.elements.slice(
    Math.max(0, orderOf(heading) - ELEMENTS_AROUND),
    endOf(heading) + AFTER_HEADING_FACTOR * ELEMENTS_AROUND,
  );
  for (const element of around) {
    if (
      element.children.length > MOST_CHILDREN ||
      (element.name !== 'a' && element.name !== 'img' && element.children.length !== 1)
    )
      continue;
    if (layout.zonesOf(element) & ~Zone.description || contains(element, heading)) continue;
    const distance = area.distanceOf(layout.placeOf(element));
    const field = distance <= SELLER_REACH ? bylineKindOf(element, distance, names) : undefined;
    if (!field || distance >= (nearest[field]?.distance ?? Infinity)) continue;
    const name = nameIn(page, element);
    if (name && area.holds(element) && !(field === 'brand' && element.name === 'img' && isShopName(page, name)))
      nearest[field] = { name, element, distance };
  }
  return nearest;
}

function bylineKindOf(element: Element, distance: number, names: string[]): 'brand' | 'seller' | undefined {
  const href = element.name === 'a' ? (element.attribs.href ?? '') : undefined;
  if (href !== undefined && (SELLER_LINK.test(href) || SELLER_NAME.test(rawNamesOf(element)))) return 'seller';
  if (distance > BRAND_REACH) return undefined;
  const isSmall = (part: Element): boolean => endOf(part) - orderOf(part) <= MOST_DESCENDANTS;
  if (
    closest(
      element,
      (part) => isSmall(part) && BRAND_NAME.test(rawNamesOf(part)),
      href === undefined && element.name !== 'img' ? 0 : 2,
    )
  )
    return 'brand';
  const opensName = (text: string): boolean => {
    const letters = comparableText(text);
    return (
      letters.length > 1 &&
      names.some((name) => 2 * letters.length < name.length + NAME_LENGTH_SLACK && name.startsWith(letters))
    );
  };
  const { src = '', alt = '' } = element.attribs;
  if (element.name === 'img' && /logo/i.test(`${src} ${alt}`) && opensName(alt.replace(LOGO, ''))) return 'brand';
  if (href === undefined || /^(?:#|javascript:|\/?$|\/(?:index|main)\b)/.test(href)) return undefined;
  if (BRAND_LINK.test(href)) return 'brand';
  // A link right at the heading whose text opens the product's name.
  return distance <= AT_HEADING && opensName(textOf(element, { limit: LONGEST_NAME })) ? 'brand' : undefined;
}

function nameIn(page: Page, element: Element): string | undefined {
  const logo = page.elements.slice(orderOf(element), endOf(element) + 1).find(({ name }) => name === 'img');
  const text =
    textOf(element, { limit: 2 * LONGEST_NAME }) || (logo?.attribs.alt || logo?.attribs.title || '').replace(LOGO, '');
  const name = text
    .replace(/^[^:：]{1,20}[:：]/, (label) => (LABELS.topicOf(label) === 'brandLabel' ? '' : label))
    .trim()
    .replace(AROUND_NAME, '')
    .trim();
  const words = name.split(' ').length;
  const isName = /\p{L}/u.test(name) && name.length <= LONGEST_NAME && words <= MOST_WORDS && !NO_NAME.test(name);
  return isName && !LABELS.topicIn(name) && !WHOLE_SHOP.topicOf(name) ? name : undefined;
}
