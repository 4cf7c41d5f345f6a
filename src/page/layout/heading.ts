import { type AnyNode, Element, Text } from 'domhandler';
import { wordOverlap } from '../../identity/names.js';
import { anyOf, BRAND_WORDS } from '../../values/code-words.js';
import { comparableText, wordsOf } from '../../values/text.js';
import { isShopName, titlesOf } from '../identity.js';
import type { Page } from '../page.js';
import { isRendered, textOf } from '../text.js';
import { closest, contains, endOf, orderOf, UpTo } from '../tree.js';
import { namesOf } from './names.js';
import { Zone, type ZoneReader } from './zones.js';

const BRAND_NAME = new RegExp(anyOf(BRAND_WORDS));
const LONGEST_NAME = 300;
const HEADINGS_TRIED = 60;
/** The score of an `h1` that shares about half its words with the title. Below it, other elements are tried too. */
const CONVINCING_SCORE = 2.5;
const TITLE_WEIGHT = 3;
const LEAST_SCORE = 1.2;
const SCORE_OF_LEVEL: Record<string, number> = { h1: 1.3, h2: 0.5, h3: 0.2 };
const NAME_CLASS = /\b(product|item|article|goods|pdp|prod)-?(detail-?)?(name|title|heading)\b/;
/**
 * Limits for text that resembles the title: its least length, how many characters are compared, and its least share of
 * the title's length.
 */
const RESEMBLANCE = { shortest: 6, compared: 30, leastShare: 0.2 } as const;
const LONGEST_WORD = 40;
const WORD_END = /[\p{L}\p{N}][\p{L}\p{N}®™.]+$/u;
const WORD_START = /^[\p{L}\p{N}]+/u;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]/u;
/** A later candidate for the heading must score this much more than an earlier one. */
const LEAD_TO_REPLACE = 0.05;
const NAME_CLASS_BONUS = 0.4;
const LOGO_OR_UNRENDERED_PENALTY = 2;
const H1_OUTSIDE_CONTENT_PENALTY = 0.6;
const OUTSIDE_CONTENT_PENALTY = 1.5;
const HIDDEN_PENALTY = 0.3;
const LINK_OR_LIST_PENALTY = 0.5;
/** How many ancestors of a candidate are checked for not being rendered, and for their zones. */
const UNRENDERED_LEVELS = 6;
const ZONE_LEVELS = 4;
const MOST_BADGE_WORDS = 5;
/** Badges are dropped from a heading only if this share of the remaining words is in the title. */
const LEAST_SHARE_IN_TITLE = 0.8;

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
  const rate = (element: Element): Heading => withNameBelow(page, rateHeading(page, element, titles, zones));
  const byLevel = (name: string): Element[] => page.headings.filter((h) => h.name === name).slice(0, HEADINGS_TRIED);
  let best = bestOf(byLevel('h1').map(rate));
  // A one-word heading is often the brand, shown above the product's name, so other elements are tried too.
  if (!best || best.score < CONVINCING_SCORE || !best.text.includes(' ')) {
    best = bestOf([...(best ? [best] : []), ...[...byLevel('h2'), ...elementsResemblingTitle(page)].map(rate)]);
  }
  return best && best.score >= LEAST_SCORE ? best : null;
}

/**
 * An `h1` that is only a link may hold just the brand. The text below is appended if the title reads "brand name" too.
 */
function withNameBelow(page: Page, heading: Heading): Heading {
  const { element, text, titleMatch, score } = heading;
  const link = page.elements[orderOf(element) + 1];
  const below = page.elements[endOf(element) + 1];
  const isLink = element.name === 'h1' && link?.name === 'a' && contains(element, link) && textOf(link) === text;
  if (!isLink || !below || score === 0) return heading;
  const name = textOf(below, { limit: LONGEST_NAME });
  const joined = `${text} ${name}`;
  const isTitled =
    comparableText(name) !== '' &&
    titlesOf(page).some((title) => comparableText(title).startsWith(comparableText(joined)));
  return isTitled ? { element, text: joined, titleMatch: 1, score: score + TITLE_WEIGHT * (1 - titleMatch) } : heading;
}

function bestOf(headings: Heading[]): Heading | undefined {
  return headings.reduce<Heading | undefined>(
    (best, next) => (!best || next.score > best.score + LEAD_TO_REPLACE ? next : best),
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
  let score = TITLE_WEIGHT * titleMatch + (SCORE_OF_LEVEL[element.name] ?? 0);
  if (NAME_CLASS.test(names) || element.attribs.itemprop === 'name') score += NAME_CLASS_BONUS;
  if (/logo/.test(names) || closest(element, (parent) => !isRendered(parent), UNRENDERED_LEVELS))
    score -= LOGO_OR_UNRENDERED_PENALTY;
  if (closest(element, (parent) => (zones.zonesOf(parent) & away) !== 0, ZONE_LEVELS))
    score -= element.name === 'h1' ? H1_OUTSIDE_CONTENT_PENALTY : OUTSIDE_CONTENT_PENALTY;
  if (closest(element, (parent) => (zones.zonesOf(parent) & Zone.hidden) !== 0, ZONE_LEVELS)) score -= HIDDEN_PENALTY;
  if (closest(element, ({ name }) => name === 'a' || name === 'li', UpTo.parent)) score -= LINK_OR_LIST_PENALTY;
  return { element, text, titleMatch, score };
}

/** A heading can hold a badge or an article number in an element of its own. The title does not repeat those. */
function withoutBadges(heading: Element, titles: Set<string>[], isUnseen: (part: Element) => boolean): string {
  if (endOf(heading) === orderOf(heading)) return textOf(heading, { limit: LONGEST_NAME });
  const isInTitle = (word: string): boolean => titles.some((title) => title.has(word));
  const standsApart = (part: Element): boolean => isOwnLine(part, isInTitle);
  const whole = textOf(heading, { limit: LONGEST_NAME, skip: isUnseen, standsApart });
  const isBadge = (part: Element): boolean => {
    const words = wordsOf(textOf(part, { limit: LONGEST_NAME }));
    return (
      words.length > 0 && words.length <= MOST_BADGE_WORDS && !words.some(isInTitle) && !BRAND_NAME.test(namesOf(part))
    );
  };
  const rest = textOf(heading, { limit: LONGEST_NAME, skip: (part) => isUnseen(part) || isBadge(part), standsApart });
  const words = wordsOf(rest);
  return words.length >= 2 && words.filter(isInTitle).length >= LEAST_SHARE_IN_TITLE * words.length
    ? rest.replace(/\s?[-–|]$/, '')
    : whole;
}

/**
 * Whether an inline element needs a space around it. CSS may put the parts of `<a>Orla</a><span>Kettle</span>` on
 * separate lines, but `Play<b>Time</b>` is one word. The title shows which it is.
 */
function isOwnLine(part: Element, isInTitle: (word: string) => boolean): boolean {
  if (/^(sub|sup|mark|wbr)$/.test(part.name)) return false;
  const textAt = (node: AnyNode | null): string =>
    node instanceof Text ? node.data : node instanceof Element ? textOf(node, { limit: LONGEST_NAME }) : '';
  const isJoint = (before: string, after: string): boolean => {
    const [end, start] = [WORD_END.exec(before.slice(-LONGEST_WORD))?.[0], WORD_START.exec(after)?.[0]];
    if (!end || !start || (UNSPACED_SCRIPT.test(end.slice(-1)) && UNSPACED_SCRIPT.test(start.charAt(0)))) return false;
    const joined = wordsOf(end + start);
    return joined.length > 1 || !joined.every(isInTitle);
  };
  const own = textAt(part);
  return isJoint(textAt(part.prev), own) || isJoint(own, textAt(part.next));
}

/**
 * The share of the heading's words that are in the title, which often adds "Buy … online". A single word counts for at
 * most half of a longer title.
 */
function shareIn(words: ReadonlySet<string>, title: ReadonlySet<string>): number {
  return [...words].filter((word) => title.has(word)).length / Math.max(words.size, Math.min(title.size, 2), 1);
}

/** Elements whose own text is a large part of a title. Some shops give every page one `<title>`, and name the product in `og:title`. */
function elementsResemblingTitle(page: Page): Element[] {
  const titles = [...new Set([page.title, page.meta.get('og:title')?.[0] ?? ''])]
    .filter(Boolean)
    .map((title) => ({ length: title.length, lowerCase: title.toLowerCase(), comparable: comparableText(title) }));
  const found: Element[] = [];
  for (const element of page.elements) {
    const first = element.children[0];
    if (!(first instanceof Text) || first.data.length < RESEMBLANCE.shortest || first.data.length > 2 * LONGEST_NAME)
      continue;
    const text = first.data.trim();
    const opening = text.slice(0, RESEMBLANCE.shortest).toLowerCase();
    const isInTitle = titles.some(
      ({ length, lowerCase, comparable }) =>
        text.length >= Math.max(RESEMBLANCE.shortest, length * RESEMBLANCE.leastShare) &&
        lowerCase.includes(opening) &&
        comparable.includes(comparableText(text).slice(0, RESEMBLANCE.compared)),
    );
    if (isInTitle && element.name !== 'title' && isRendered(element)) found.push(element);
    if (found.length >= HEADINGS_TRIED) break;
  }
  return found;
}
