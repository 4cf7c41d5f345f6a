import type { Element } from 'domhandler';
import { readButtonWording } from '../../values/availability.js';
import { elementsNamed, type Page } from '../page.js';
import { closest, orderOf, UpTo } from '../tree.js';
import { namesOf, rawNamesOf } from './names.js';
import type { Piece, Pieces } from './pieces.js';
import { Zone } from './zones.js';

export interface Button {
  kind: NonNullable<ReturnType<typeof readButtonWording>>;
  text: string;
  element: Element;
  /** Its place among the pieces. */
  index: number;
  isDisabled: boolean;
  isHidden: boolean;
}

const LONGEST_LABEL = 50;
const BUY_NAME = /add[-_]?(to|2)[-_]?(cart|basket|bag)|buy[-_]?(now|button|btn)|btn[-_]?(cart|buy)/i;
const BASKET_ACTION = /(cart|basket)\/add|add[-_]?to[-_]?(cart|basket)/i;
const FORM_LEVELS = 5;
const ELSEWHERE = Zone.frame | Zone.related | Zone.reviews | Zone.option | Zone.breadcrumbs;

/** The buttons that buy, or that stand in for one when the product cannot be bought. */
export function findButtons(page: Page, { pieces, zones, firstPiece }: Pieces): Button[] {
  const buttons: Button[] = [];
  const labelled = new Set<Element>();
  for (const piece of pieces) {
    if (piece.zones & ELSEWHERE || piece.text.length > LONGEST_LABEL) continue;
    const element = controlOf(piece);
    const kind = element && readButtonWording(piece.text);
    if (!element || !kind || (kind === 'sold-out' && element.name === 'a' && !/btn|button/i.test(rawNamesOf(element))))
      continue;
    labelled.add(element);
    buttons.push(describeButton(kind, piece.text, element, piece.index, piece.zones));
  }
  // Buttons with only an icon, or in a language that has no word list, are recognised by their attributes or their
  // form.
  for (const element of elementsNamed(page, 'button')) {
    if (labelled.has(element)) continue;
    const order = orderOf(element);
    const { name = '', title = '', 'aria-label': label = title } = element.attribs;
    if ((zones[order] as number) & ELSEWHERE) continue;
    const isNamed = BUY_NAME.test(`${rawNamesOf(element)} ${name}`) || submitsToBasket(element);
    if (isNamed || (label && readButtonWording(label) === 'buy')) {
      buttons.push(describeButton('buy', label, element, firstPiece[order] as number, zones[order] as number));
    }
  }
  return buttons.sort((a, b) => a.index - b.index);
}

function submitsToBasket(button: Element): boolean {
  if (button.attribs.type !== 'submit') return false;
  const form = closest(button, ({ name }) => name === 'form', FORM_LEVELS);
  return BASKET_ACTION.test(form?.attribs.action ?? '');
}

function controlOf({ control, element }: Piece): Element | null {
  // A label is a filter or a choice, such as "Out of stock (4)".
  if (control) return control.name === 'label' ? null : control;
  return closest(element, ({ attribs }) => /btn|button|cart|buy/i.test(attribs.class ?? ''), UpTo.parent);
}

function describeButton(kind: Button['kind'], text: string, element: Element, index: number, zones: number): Button {
  const { disabled, 'aria-disabled': ariaDisabled } = element.attribs;
  const isDisabled = disabled !== undefined || ariaDisabled === 'true' || /(^| |-)disabled( |$)/.test(namesOf(element));
  return { kind, text, element, index, isDisabled, isHidden: (zones & (Zone.hidden | Zone.dialog)) !== 0 };
}
