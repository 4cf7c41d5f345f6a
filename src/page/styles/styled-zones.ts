import { compile } from 'css-select';
import type { Element } from 'domhandler';
import type { StyleRule } from '../../model/shop-profile.js';
import { readStockWording } from '../../values/availability.js';
import { type Layout, layoutOf } from '../layout/layout.js';
import { isInView, placedAmountsOf } from '../layout/places.js';
import { Zone } from '../layout/zones.js';
import type { Page } from '../page.js';
import { contains, parentOf } from '../tree.js';
import { type KnownSheets, rulesOfPage } from './page-sheets.js';
import type { SelectorFilter } from './parse-style-sheet.js';

const LEVELS = 6;
const LONGEST_NOTICE = 90;
const MOST_TEXTS = 30;
const BRACKETED = /\([^)]{0,200}\)|\[[^\]]{0,200}\]/g;
const NAME = /[.#]((?:[\w-]|\\.|[^\0-\x7f])+)/g;

/**
 * The elements around the product's amounts, stock notices and buttons that style sheets strike out or hide, with that
 * zone. Nothing else on the page is styled, since a closed tab still describes the product.
 */
export function findStyledZones(page: Page, sheets: KnownSheets): Map<Element, number> {
  const styled = new Map<Element, number>();
  const layout = layoutOf(page);
  const amounts = placedAmountsOf(page).map(({ shown }) => shown.piece);
  const elements = elementsAround(
    layout,
    amounts.map(({ element }) => element),
  );
  const rules = rulesOfPage(page, sheets, selectorFilterFor(elements));
  if (rules.length === 0) return styled;
  const effectsOn = cascade(rules);
  for (const element of elements) {
    const { decoration, display } = effectsOn(element);
    // An inline style outranks a sheet, and is how scripts reveal things.
    const isHidden = display === 'hide' && !/display\s*:/i.test(element.attribs.style ?? '');
    const zones =
      ((decoration === 'strike' ? Zone.struck : 0) | (isHidden ? Zone.hidden : 0)) & ~layout.zonesOf(element);
    if (zones) styled.set(element, zones);
  }

  // A rule that hides every price, or the box with the price and the buy button, lasts only until scripts have run. It
  // is ignored.
  const hiders = [...styled.keys()].filter((element) => (styled.get(element) as number) & Zone.hidden);
  const payable = amounts.filter(
    ({ element, zones }) =>
      !(zones & Zone.struck) && ![...styled].some(([outer, zone]) => zone & Zone.struck && contains(outer, element)),
  );
  const hidesAll = payable.every(({ element }) => hiders.some((hider) => contains(hider, element)));
  const buttons = layout.buttons.filter(({ kind }) => kind === 'buy');
  for (const hider of hiders) {
    const holds = (parts: { element: Element }[]): boolean => parts.some(({ element }) => contains(hider, element));
    if (!holds(payable) || !(hidesAll || holds(buttons))) continue;
    const rest = (styled.get(hider) as number) & ~Zone.hidden;
    if (rest) styled.set(hider, rest);
    else styled.delete(hider);
  }
  return styled;
}

function elementsAround(layout: Layout, amounts: Element[]): Set<Element> {
  const notices = layout.pieces.filter(
    (piece) => piece.text.length <= LONGEST_NOTICE && isInView(layout, piece) && readStockWording(piece.text),
  );
  // A buy button that is hidden until a size is chosen still shows that the product is on sale.
  const buttons = layout.buttons.filter(({ kind }) => kind !== 'buy' || notices.length > 0);
  const inner = [...notices.slice(0, MOST_TEXTS), ...buttons.slice(0, MOST_TEXTS)].map(({ element }) => element);
  const elements = new Set<Element>();
  for (const start of [...amounts, ...inner]) {
    let element: Element | null = start;
    for (let level = 0; element && level < LEVELS; level++, element = parentOf(element)) {
      if (layout.heading && contains(element, layout.heading)) break;
      elements.add(element);
    }
  }
  return elements;
}

type Effects = Partial<Record<'decoration' | 'display', StyleRule['effect']>>;

/** Of the rules that match an element, the one with the highest priority wins, and on a tie the last one. */
function cascade(rules: readonly StyleRule[]): (element: Element) => Effects {
  const matchers = rules
    .toSorted((a, b) => a.weight - b.weight)
    .map(({ selector, effect }) => ({ effect, matches: compileSelector(selector) }));
  return (element) => {
    const effects: Effects = {};
    for (const { effect, matches } of matchers)
      if (matches(element)) effects[effect === 'strike' || effect === 'plain' ? 'decoration' : 'display'] = effect;
    return effects;
  };
}

/** Passes a selector only if the elements or their ancestors have all the classes and ids that it requires. */
function selectorFilterFor(elements: ReadonlySet<Element>): SelectorFilter {
  const lineage = new Set(elements);
  const names = new Set<string>();
  for (const element of lineage) {
    for (const name of `${element.attribs.class ?? ''} ${element.attribs.id ?? ''}`.split(/\s+/)) names.add(name);
    lineage.add(parentOf(element) ?? element);
  }
  const hasNames = (selector: string): boolean => {
    // What comes before `+` or `~` describes a sibling.
    NAME.lastIndex = Math.max(selector.lastIndexOf('+'), selector.lastIndexOf('~')) + 1;
    for (let name = NAME.exec(selector); name; name = NAME.exec(selector))
      if (!names.has((name[1] as string).replaceAll('\\', ''))) return false;
    return true;
  };
  return (selectors) => selectors.replace(BRACKETED, '').split(',').some(hasNames);
}

function compileSelector(selector: string): (element: Element) => boolean {
  try {
    return compile(selector);
  } catch {
    return () => false;
  }
}
