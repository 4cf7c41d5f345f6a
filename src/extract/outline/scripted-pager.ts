import type { Element } from 'domhandler';
import { kindOfParameter } from '../../identity/parameters.js';
import { elementsNamed, type Page } from '../../page/page.js';
import { textOf } from '../../page/text.js';
import { closest } from '../../page/tree.js';
import { resolveUrl } from '../../page/urls.js';
import { isInPager, saysNextPage } from './link-purpose.js';

export interface ScriptedPager {
  /** The pager has a button or script, and not a link, for a further page. */
  hasFurtherPage: boolean;
  /** The addresses that such controls spell out in an attribute, which need no browser. */
  urls: string[];
}

const LABEL = { limit: 30 };
const NO_ADDRESS = /^\s*(#?$|#[^!/]|javascript:)/i;
const ADDRESS_IN_SCRIPT = /location(?:\.href\s*=|\s*=|\.assign\(|\.replace\()\s*['"]([^'"]+)['"]\s*\)?\s*(;|$)/;
const ADDRESS_ATTRIBUTES = ['data-href', 'data-url', 'data-link'];
const SWITCHED_OFF = /\b(disabled|inactive)\b/;
const CURRENT = /\b(active|current|selected)\b/;
const CAROUSEL = /carousel|slider|swiper|slick|owl-|splide|gallery|review/i;
const LEVELS = { toItem: 1, toCarousel: 3 };

/** Reads a pager whose controls are buttons, or links to `#` with a click handler. */
export function readScriptedPager(page: Page): ScriptedPager {
  const pager: ScriptedPager = { hasFurtherPage: false, urls: [] };
  const current = startingPageNumberOf(page.url);
  let isPastCurrent: boolean | undefined;
  let highest = 0;
  for (const control of elementsNamed(page, 'a', 'button', 'label', 'span', 'li')) {
    const { href, onclick } = control.attribs;
    const isControl = /^(span|li)$/.test(control.name) ? onclick !== undefined || 'data-page' in control.attribs : true;
    if (!isControl || (href !== undefined && !NO_ADDRESS.test(href))) continue;
    const label = textOf(control, LABEL) || (control.attribs['aria-label'] ?? '');
    const isNumber = /^\d{1,3}$/.test(label);
    const isNext = !isNumber && label.length < LABEL.limit && saysNextPage(label);
    if (!(isNumber || isNext) || isSwitchedOff(control) || isInCarousel(control)) continue;
    if (!isInPager(control) && !/pag|seite/i.test(`${onclick} ${href} ${Object.keys(control.attribs)}`)) continue;
    if (isNumber && hasClass(control, CURRENT)) [isPastCurrent, highest] = [false, 0];
    else if (isNumber && isPastCurrent === false) isPastCurrent = true;
    else if (isNumber) highest = Math.max(highest, Number(label));
    pager.hasFurtherPage ||= isNext;
    const url = resolveUrl(addressInControl(control), page.baseUrl);
    if (url) pager.urls.push(url.href);
  }
  pager.hasFurtherPage ||= isPastCurrent ?? highest > current;
  pager.urls.push(...urlsOfFormControls(page));
  return pager;
}

/** Shopware's pager is a row of `<input type="radio" name="p" value="2">`, whose script puts the choice in the query. */
function urlsOfFormControls(page: Page): string[] {
  return elementsNamed(page, 'input', 'button').flatMap((control) => {
    const { name = '', value = '', type } = control.attribs;
    const isChoice = (control.name === 'button' || type === 'radio') && /^\d{1,4}$/.test(value);
    if (!isChoice || !(name === 'p' || kindOfParameter(name) === 'paging') || !isInPager(control)) return [];
    if (closest(control, (part) => part.name === 'form')?.attribs.method?.toLowerCase() === 'post') return [];
    const url = new URL(page.url);
    url.searchParams.set(name, value);
    return url.href;
  });
}

function addressInControl({ attribs }: Element): string | undefined {
  const stated = ADDRESS_ATTRIBUTES.map((name) => attribs[name]).find((value) => /^(https?:|[/?])/.test(value ?? ''));
  return stated ?? ADDRESS_IN_SCRIPT.exec(attribs.onclick ?? attribs.href ?? '')?.[1];
}

function isSwitchedOff(control: Element): boolean {
  return (
    'disabled' in control.attribs || control.attribs['aria-disabled'] === 'true' || hasClass(control, SWITCHED_OFF)
  );
}

function isInCarousel(control: Element): boolean {
  return closest(control, ({ attribs }) => CAROUSEL.test(attribs.class ?? ''), LEVELS.toCarousel) !== null;
}

function hasClass(control: Element, name: RegExp): boolean {
  return closest(control, ({ attribs }) => name.test(attribs.class ?? ''), LEVELS.toItem) !== null;
}

/** The page that a scripted pager starts on: the number in `?page=3`, `?p=3` or `/page/3`, or else 1. */
export function startingPageNumberOf(url: URL): number {
  return Number(/[?&/](?:page|p)[=/](\d+)/.exec(url.href)?.[1] ?? 1);
}
