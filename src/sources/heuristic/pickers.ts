import type { Element } from 'domhandler';
import type { DescribedProduct, OptionPicker } from '../../model/candidate.js';
import type { Layout } from '../../page/layout/layout.js';
import { namesOf, rawNamesOf, toWords } from '../../page/layout/names.js';
import { leadsElsewhere } from '../../page/layout/tiles.js';
import { Zone } from '../../page/layout/zones.js';
import type { Page } from '../../page/page.js';
import { textOf } from '../../page/text.js';
import { closest, cssPathOf, endOf, orderOf, parentOf } from '../../page/tree.js';
import { resolveUrl } from '../../page/urls.js';
import { isUnavailable, readStockWording } from '../../values/availability.js';
import { findAmounts } from '../../values/price-text.js';
import { hasWording } from '../../values/wording.js';
import type { Proposals } from '../proposals.js';

const OPTION_NAME =
  /\b(variants?|variations?|attributes?|options?|swatch(es)?|sizes?|colou?rs?|style|flavou?r|scent|material|finish|length|capacity|group|gr(oe|ö)(ss|ß)e|farbe|taille|couleur|talla|taglia|colore|maat|kleur|rozmiar|kolor|tamanho|cor)\b/;
const OTHER_NAME =
  /\b(qty|quantity|amount|menge|sort|order|country|currency|locale|language|region|store|shipping|delivery|payment|rating|review|filter|search|plan|purchase|subscri\w*|frequency|warranty|protection|gift|addons?|properties|page)\b/;
const NOT_THE_PRODUCT = Zone.frame | Zone.related | Zone.reviews | Zone.dialog | Zone.breadcrumbs;
const REACH = 150;
const LONGEST_LABEL = 120;

interface Choice {
  element: Element;
  text: string;
  value: string | null;
  selected: boolean;
  url?: string;
}

interface Picker {
  element: Element;
  name: string;
  /** The form field that it sets. */
  field: string | null;
  choices: Choice[];
}

/** Reads the selects and swatches. One picker lists the variants; several do not say which combinations exist. */
export function proposePickers(proposals: Proposals, product: DescribedProduct, layout: Layout): void {
  const pickers = findPickers(proposals.page, layout);
  product.pickers = pickers.map(
    ({ name, choices }): OptionPicker => ({
      name,
      choices: choices.map(({ text, value, selected }) => ({ label: labelOf(text), value, selected })),
    }),
  );
  // Shopify's `id` field lists whole variants, beside the pickers of single options.
  const varying = pickers.filter(({ choices }) => choices.length > 1);
  const distinct = new Set(varying.map(({ choices }) => choices.map(({ text }) => labelOf(text)).join()));
  const listing = varying.find(({ field }) => field === 'id') ?? (distinct.size === 1 ? varying[0] : undefined);
  if (!listing) return;
  const location = cssPathOf(listing.element);
  for (const choice of listing.choices) {
    const variant = proposals.variant(product, location);
    variant.options = { [listing.name]: labelOf(choice.text) };
    variant.state = choice.selected ? 'selected' : null;
    variant.url = choice.url ?? null;
    if (listing.field === 'id') variant.id = choice.value;
    if (listing.field && choice.value)
      variant.urlParameters = { [listing.field === 'id' ? 'variant' : listing.field]: choice.value };
    proposals.add(variant, 'sku', choice.element.attribs['data-sku'], location);
    if (isUnavailable(readStockWording(choice.text))) proposals.add(variant, 'availability', 'OutOfStock', location);
    const price = findAmounts(choice.text, { locale: proposals.page.locale ?? undefined }).find(
      ({ currencyRaw }) => currencyRaw,
    );
    if (!price) continue;
    const role = /[+±]\s?$|[(\s]-$/.test(choice.text.slice(0, price.start)) ? 'surcharge' : 'selling';
    proposals.addShownAmount(variant, 'price', { ...price, raw: choice.text }, location, { weak: true, role });
  }
}

/** A choice without the price and stock note that follow it. */
function labelOf(text: string): string {
  const parts = text.split(/\s[-–—|]\s|\s?[()]/).filter((part) => part.trim() !== '');
  const kept = parts.filter(
    (part, index) =>
      index === 0 || !(readStockWording(part) || findAmounts(part, {}).some(({ currencyRaw }) => currencyRaw)),
  );
  return kept.length === parts.length ? text : kept.join(' - ').trim();
}

function findPickers(page: Page, layout: Layout): Picker[] {
  const pickers: Picker[] = [];
  const radios = new Map<string, Element[]>();
  const swatches = new Map<Element, Element[]>();
  const labels = new Map<string, Element>();
  const isNear = (element: Element): boolean =>
    !(layout.zonesOf(element) & NOT_THE_PRODUCT) &&
    layout.distanceFromHeading(layout.placeOf(element)) <= REACH &&
    !layout.tiles.tileOf(element);
  const join = <Key>(groups: Map<Key, Element[]>, key: Key, element: Element): void => {
    if (!groups.get(key)?.push(element)) groups.set(key, [element]);
  };
  const selects: Element[] = [];
  for (const element of page.elements) {
    const { type, name, for: target, class: classes } = element.attribs;
    if (element.name === 'label' && target) labels.set(target, element);
    else if (element.name === 'select' && isNear(element)) selects.push(element);
    else if (element.name === 'input' && type === 'radio' && name && isNear(element)) join(radios, name, element);
    else if ((element.name === 'a' || element.name === 'button') && classes?.includes('watch') && isNear(element)) {
      const group =
        closest(element, (part) => part !== element && part.name !== 'li' && endOf(part) > endOf(element) + 1, 3) ??
        parentOf(element);
      if (group && /swatch/i.test(classes))
        join(swatches, closest(group, (part) => part.name !== 'li') ?? group, element);
    }
  }
  const add = (element: Element, field: string | null, title: string, choices: Choice[]): void => {
    const names = toWords(`${field ?? ''} ${rawNamesOf(element)} ${title}`);
    const real = choices.filter(
      ({ text, value }) => text !== '' && value !== '' && !hasWording(text, 'choose') && !/^-+/.test(text),
    );
    const isOption = field === 'id' || OPTION_NAME.test(`${names} ${namesOf(parentOf(element) ?? element)}`);
    if (!isOption || OTHER_NAME.test(names) || hasWording(title, 'quantity') || real.length === 0) return;
    pickers.push({ element, field, name: nameOf(title, field), choices: real });
  };
  for (const select of selects) {
    const { id = '', name = null, 'aria-label': ariaLabel = '' } = select.attribs;
    const label = labels.get(id);
    const options = page.elements.slice(orderOf(select), endOf(select) + 1).filter((part) => part.name === 'option');
    add(
      select,
      name,
      label ? labelText(label) : ariaLabel,
      options.map((option) => choiceOf(option, labelText(option))),
    );
  }
  for (const [field, inputs] of radios) {
    const [first] = inputs as [Element];
    const legend = closest(first, ({ name }) => name === 'fieldset', 4)?.children.find(
      (child) => 'name' in child && child.name === 'legend',
    );
    const choices = inputs.map((input) => {
      const label = labels.get(input.attribs.id ?? '') ?? closest(input, ({ name }) => name === 'label', 2);
      return choiceOf(input, (label && labelText(label)) || (input.attribs['aria-label'] ?? input.attribs.value ?? ''));
    });
    add(first, field, legend ? labelText(legend as Element) : '', choices);
  }
  for (const [group, controls] of swatches) {
    add(
      controls[0] as Element,
      null,
      group.attribs['aria-label'] ?? '',
      controls.map((control) => swatchOf(page, control)),
    );
  }
  return pickers;
}

function labelText(element: Element): string {
  return textOf(element, {
    limit: LONGEST_LABEL,
    skip: ({ name, attribs }) => name === 'select' || /visually-hidden|sr-only/.test(attribs.class ?? ''),
  });
}

function choiceOf(element: Element, text: string): Choice {
  const { value, selected, checked } = element.attribs;
  return { element, text, value: value ?? text, selected: selected !== undefined || checked !== undefined };
}

function swatchOf(page: Page, element: Element): Choice {
  const {
    href,
    title,
    'aria-label': label,
    'data-value': value,
    'aria-current': current,
    'aria-checked': checked,
  } = element.attribs;
  const text = labelText(element) || (title ?? label ?? value ?? '');
  const selected =
    [current, checked].some((state) => state && state !== 'false') ||
    /\b(selected|active|current)\b/.test(namesOf(element));
  const url = href && !href.startsWith('#') ? resolveUrl(href, page.baseUrl)?.href : undefined;
  return {
    element,
    text,
    value: value ?? null,
    selected: selected || (url !== undefined && !href?.includes('?') && !leadsElsewhere(href, page)),
    url,
  };
}

/** The label without the current choice ("Size: M"), or else the field's name without its platform prefix. */
function nameOf(title: string, field: string | null): string {
  const name =
    title.split(/[:：]/)[0]?.trim() ||
    (field ?? '')
      .replace(/^(attribute_(pa_)?|options?\[)|\]$/g, '')
      .replace(/[_-]+/g, ' ')
      .trim();
  return !name || name === 'id' || /\d|\[/.test(name) ? 'Option' : name.charAt(0).toUpperCase() + name.slice(1);
}
