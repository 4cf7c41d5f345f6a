import type { Element } from 'domhandler';
import { anyOf, OPTION_WORDS } from '../../values/code-words.js';
import { ATTRIBUTE_LABELS } from '../../values/detail-wording.js';
import { hasWording } from '../../values/wording.js';
import { oncePerPage } from '../once-per-page.js';
import { elementsNamed, type Page } from '../page.js';
import { textOf } from '../text.js';
import { childrenOf, closest, countWithin, orderOf, parentOf, UpTo, within } from '../tree.js';
import { resolveUrl } from '../urls.js';
import { type Layout, layoutOf } from './layout.js';
import { namesOf, rawNamesOf, toWords } from './names.js';
import { leadsElsewhere } from './tiles.js';
import { Zone } from './zones.js';

/** How many ancestors are searched for a swatch's group, and for a radio button's `fieldset`. */
const SWATCH_GROUP_LEVELS = 3;
const FIELDSET_LEVELS = 4;
/** How many pieces of text before a picker may hold its title. */
const TITLE_REACH = 3;

const OPTION_NAME = new RegExp(
  `\\b${anyOf(OPTION_WORDS, 'sizes|colou?rs|variants?|variations?|attrib(ute)?s?|options?|swatch(es)?|style|group')}\\b`,
);
const OTHER_NAME =
  /\b(qty|quantity|amount|menge|sort|order|country|currency|locale|language|region|store|shipping|delivery|payment|rating|review|filter|search|plan|purchase|subscri\w*|frequency|warranty|protection|gift|addons?|properties|page)\b/;
const NOT_THE_PRODUCT = Zone.frame | Zone.related | Zone.reviews | Zone.dialog | Zone.breadcrumbs;
const REACH = 150;
const MOST_ELEMENTS_OF_CHOICE = 12;
const LONGEST_LABEL = 120;

export interface Choice {
  element: Element;
  text: string;
  value: string | null;
  selected: boolean;
  url?: string;
}

export interface Picker {
  element: Element;
  name: string;
  /** The form field that it sets. */
  field: string | null;
  choices: Choice[];
}

/** The selects, radio groups and swatches near the heading that choose an option of the product. */
export const pickersOf = oncePerPage((page) => findPickers(page, layoutOf(page)));

function findPickers(page: Page, layout: Layout): Picker[] {
  const isNear = (element: Element): boolean =>
    !(layout.zonesOf(element) & NOT_THE_PRODUCT) &&
    layout.distanceFromHeading(layout.placeOf(element)) <= REACH &&
    !layout.tiles.tileOf(element);
  const labels = new Map(elementsNamed(page, 'label').map((label) => [label.attribs.for, label]));
  const labelFor = ({ attribs }: Element): Element | undefined => (attribs.id ? labels.get(attribs.id) : undefined);
  const radios: Element[] = [];
  for (const input of elementsNamed(page, 'input')) {
    if (input.attribs.type?.toLowerCase() !== 'radio' || !input.attribs.name) continue;
    if (continuesList(radios.at(-1), input) || isNear(input)) radios.push(input);
  }
  const swatches = elementsNamed(page, 'a', 'button').filter(
    (control) => /swatch/i.test(control.attribs.class ?? '') && isNear(control),
  );
  const groupOf = (swatch: Element): Element | null =>
    closest(swatch, (part) => countWithin(part, swatches) > 1, SWATCH_GROUP_LEVELS);
  return [
    ...elementsNamed(page, 'select')
      .filter(isNear)
      .map((select) => readSelect(page, select, labelFor(select))),
    ...groupBy(radios, ({ attribs }) => attribs.name).map((group) => readRadios(group, layout, labelFor)),
    ...groupBy(swatches, groupOf).map((group) => readSwatches(page, group, groupOf(group[0]))),
  ].flatMap((picker) => {
    const choices = picker.choices.filter(
      ({ text, value }) => text !== '' && value !== '' && !text.startsWith('-') && !hasWording(text, 'choose'),
    );
    return choices.length > 0 && choosesOption(picker)
      ? [{ ...picker, name: pickerNameOf(picker.name, picker.field), choices }]
      : [];
  });
}

/**
 * Whether a radio button continues the previous group. A long list of colours may extend past `REACH`, and must not be
 * cut there.
 */
function continuesList(previous: Element | undefined, input: Element): boolean {
  if (!previous || previous.attribs.name !== input.attribs.name) return false;
  return orderOf(input) - orderOf(previous) <= MOST_ELEMENTS_OF_CHOICE;
}

type Group = [Element, ...Element[]];

function groupBy(elements: Element[], keyOf: (element: Element) => unknown): Group[] {
  const groups = new Map<unknown, Group>();
  for (const element of elements) {
    const key = keyOf(element);
    if (key && !groups.get(key)?.push(element)) groups.set(key, [element]);
  }
  return [...groups.values()];
}

function choosesOption({ element, field, name }: Picker): boolean {
  const names = toWords(`${field ?? ''} ${rawNamesOf(element)} ${name}`);
  if (OTHER_NAME.test(names) || hasWording(name, 'quantity')) return false;
  // osCommerce and its descendants call an option's field `id[3]`.
  return /^id(\[\d+\])?$/.test(field ?? '') || OPTION_NAME.test(`${names} ${namesOf(parentOf(element) ?? element)}`);
}

function readSelect(page: Page, select: Element, label: Element | undefined): Picker {
  const { name: field = null, 'aria-label': ariaLabel = '' } = select.attribs;
  const options = within(select, elementsNamed(page, 'option'), (option) => option);
  return {
    element: select,
    field,
    name: label ? labelText(label) : ariaLabel,
    choices: withAddresses(
      page,
      options.map((option) => choiceOf(option, labelText(option))),
    ),
  };
}

/**
 * A select whose values are URLs leads to other pages. Its one choice without a URL is a prompt such as "Choose…", and
 * is dropped.
 */
function withAddresses(page: Page, choices: Choice[]): Choice[] {
  const linked = choices.filter(({ value }) => /^(https?:)?\//.test(value ?? ''));
  if (linked.length < choices.length - 1 || linked.length === 0) return choices;
  return linked.map((choice) => ({ ...choice, url: resolveUrl(choice.value ?? '', page.baseUrl)?.href }));
}

function readRadios(inputs: Group, layout: Layout, labelFor: (input: Element) => Element | undefined): Picker {
  const [first] = inputs;
  const fieldset = closest(first, ({ name }) => name === 'fieldset', FIELDSET_LEVELS);
  const legend = fieldset && childrenOf(fieldset).find(({ name }) => name === 'legend');
  const choices = inputs.map((input) => {
    const label = labelFor(input) ?? closest(input, ({ name }) => name === 'label', UpTo.grandparent);
    return choiceOf(
      input,
      (label && (labelText(label) || titleIn(label))) || (input.attribs['aria-label'] ?? input.attribs.value ?? ''),
    );
  });
  return {
    element: first,
    field: first.attribs.name ?? null,
    name: legend ? labelText(legend) : titleBefore(first, layout),
    choices,
  };
}

/** The "Size:" before a row of radio buttons that has no legend. A mark for "required" may stand between. */
function titleBefore(input: Element, layout: Layout): string {
  const place = layout.placeOf(input);
  const before = layout.pieces.slice(Math.max(0, place - TITLE_REACH), place);
  const title = before.findLast(({ text }) => ATTRIBUTE_LABELS.topicOf(text.split(/[:：]/)[0] ?? ''));
  return title?.text ?? '';
}

function readSwatches(page: Page, controls: Group, holder: Element | null): Picker {
  return {
    element: controls[0],
    field: null,
    name: holder?.attribs['aria-label'] ?? '',
    choices: controls.map((control) => swatchOf(page, control)),
  };
}

/** A colour swatch has its name only as a tooltip. */
function titleIn(element: Element): string | undefined {
  return element.attribs.title ?? childrenOf(element).map(titleIn).find(Boolean);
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
function pickerNameOf(title: string, field: string | null): string {
  const name =
    title.split(/[:：]/)[0]?.trim() ||
    (field ?? '')
      .replace(/^(attribute_(pa_)?|options?\[)|\]$/g, '')
      .replace(/[_-]+/g, ' ')
      .trim();
  const bare = name.replace(/^(select|choose|pick)( (an?|your))? /i, '');
  return !bare || bare === 'id' || /\d|\[/.test(bare) ? 'Option' : bare.charAt(0).toUpperCase() + bare.slice(1);
}
