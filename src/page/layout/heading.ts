import { type Element, Text } from 'domhandler';
import { comparableText, wordsOf } from '../../values/text.js';
import { isShopName, titlesOf, wordOverlap } from '../identity.js';
import type { Page } from '../page.js';
import { isRendered, textOf } from '../text.js';
import { closest, endOf, orderOf } from '../tree.js';
import { namesOf } from './names.js';
import { Zone, type ZoneReader } from './zones.js';

const LONGEST_NAME = 300;
const HEADINGS_TRIED = 60;
/** An `h1` that shares half its words with the title; below this, other elements are tried too. */
const CONVINCING = 2.5;
const LEAST = 1.2;
const SCORE_OF_LEVEL: Record<string, number> = { h1: 1.3, h2: 0.5, h3: 0.2 };
const NAME_CLASS = /\b(product|item|article|goods|pdp|prod)-?(detail-?)?(name|title|heading)\b/;

export interface Heading {
  element: Element;
  text: string;
  /** From 0 to 1. */
  titleMatch: number;
  score: number;
}

/** The element that names what the page is about: usually its `h1`, but logos and notices take that tag too. */
export function findHeading(page: Page, zones: ZoneReader): Heading | null {
  const titles = titlesOf(page).map((title) => new Set(wordsOf(title)));
  const rate = (element: Element): Heading => rateHeading(page, element, titles, zones);
  const byLevel = (name: string): Element[] => page.headings.filter((h) => h.name === name).slice(0, HEADINGS_TRIED);
  let best = bestOf(byLevel('h1').map(rate));
  // One word is as often the brand, above the name.
  if (!best || best.score < CONVINCING || !best.text.includes(' ')) {
    best = bestOf([...(best ? [best] : []), ...[...byLevel('h2'), ...lookalikes(page)].map(rate)]);
  }
  return best && best.score >= LEAST ? best : null;
}

function bestOf(headings: Heading[]): Heading | undefined {
  return headings.reduce<Heading | undefined>(
    (best, next) => (!best || next.score > best.score + 0.05 ? next : best),
    undefined,
  );
}

function rateHeading(page: Page, element: Element, titles: Set<string>[], zones: ZoneReader): Heading {
  const isUnseen = (part: Element): boolean => (zones.zonesOf(part) & (Zone.hidden | Zone.dialog)) !== 0;
  const text = withoutBadges(element, titles, isUnseen);
  if (text.length < 2 || isShopName(page, text)) return { element, text, titleMatch: 0, score: 0 };
  const words = new Set(wordsOf(text));
  const titleMatch = Math.max(0, ...titles.map((title) => (wordOverlap(words, title) + shareIn(words, title)) / 2));
  const names = namesOf(element);
  const away = Zone.frame | Zone.related | Zone.dialog | Zone.breadcrumbs | Zone.reviews;
  let score = 3 * titleMatch + (SCORE_OF_LEVEL[element.name] ?? 0);
  if (NAME_CLASS.test(names) || element.attribs.itemprop === 'name') score += 0.4;
  if (/logo/.test(names) || closest(element, (parent) => !isRendered(parent), 6)) score -= 2;
  if (closest(element, (parent) => (zones.zonesOf(parent) & away) !== 0, 4)) score -= element.name === 'h1' ? 0.6 : 1.5;
  if (closest(element, (parent) => (zones.zonesOf(parent) & Zone.hidden) !== 0, 4)) score -= 0.3;
  if (closest(element, ({ name }) => name === 'a' || name === 'li', 1)) score -= 0.5;
  return { element, text, titleMatch, score };
}

/** A heading can hold a badge or an article number in an element of its own. The title does not repeat those. */
function withoutBadges(heading: Element, titles: Set<string>[], isUnseen: (part: Element) => boolean): string {
  const whole = textOf(heading, { limit: LONGEST_NAME, skip: isUnseen });
  if (endOf(heading) === orderOf(heading)) return whole;
  const isInTitle = (word: string): boolean => titles.some((title) => title.has(word));
  const isBadge = (part: Element): boolean => {
    const words = wordsOf(textOf(part, { limit: LONGEST_NAME }));
    return (
      words.length > 0 && words.length <= 5 && !words.some(isInTitle) && !/brand|vendor|manufact/.test(namesOf(part))
    );
  };
  const rest = textOf(heading, { limit: LONGEST_NAME, skip: (part) => isUnseen(part) || isBadge(part) });
  const words = wordsOf(rest);
  return words.length >= 2 && words.filter(isInTitle).length >= 0.8 * words.length
    ? rest.replace(/\s?[-–|]$/, '')
    : whole;
}

/** A heading is often the title without its sales talk, so being part of it counts; one word alone does not show that. */
function shareIn(words: ReadonlySet<string>, title: ReadonlySet<string>): number {
  return [...words].filter((word) => title.has(word)).length / Math.max(words.size, Math.min(title.size, 2), 1);
}

/** Elements whose own text is a large part of the title. */
function lookalikes(page: Page): Element[] {
  const title = comparableText(page.title);
  const opening = page.title.toLowerCase();
  const found: Element[] = [];
  for (const element of page.elements) {
    const first = element.children[0];
    if (!(first instanceof Text) || first.data.length < 6 || first.data.length > 2 * LONGEST_NAME) continue;
    const text = first.data.trim();
    if (text.length < Math.max(6, page.title.length / 5) || !opening.includes(text.slice(0, 6).toLowerCase())) continue;
    if (element.name !== 'title' && isRendered(element) && title.includes(comparableText(text).slice(0, 30)))
      found.push(element);
    if (found.length >= HEADINGS_TRIED) break;
  }
  return found;
}
