import type { Element } from 'domhandler';
import type { Layout } from '../../../page/layout/layout.js';
import { rawNamesOf } from '../../../page/layout/names.js';
import type { Piece } from '../../../page/layout/pieces.js';
import { Zone } from '../../../page/layout/zones.js';
import { closest, contains, UpTo } from '../../../page/tree.js';
import { Vocabulary } from '../../../values/detail-wording.js';
import { type Crumb, withoutSeparators } from '../../category.js';
import type { ProductArea } from './product-area.js';

/** A trail with more crumbs than this has drop-down menus inside it, and is not read. */
const LONGEST_TRAIL = 10;
const LONGEST_UNNAMED_TRAIL = 7;
const HOME = new Vocabulary(['noCategory']);
const LONGEST_HOME = 20;
const UNSEEN = Zone.hidden | Zone.option | Zone.dialog;
const SEPARATOR = /^(?:[>›»→/]|::)\s?|\s[>›»→]$/;
/** How many ancestors of the home link are searched for the element that holds the trail. */
const TRAIL_LEVELS = 4;
const TRAIL_NAME =
  /path|locat|position|trail|crumb|line-?map|cate\w*[-_]nav|ariane|migas?\b|pankuzu|brotkr|kruimel|okrusz/i;
const ACCOUNT_LINK = /log-?in|sign-?in|account|member|register|cart|basket|contact/i;
/** The home link is looked for in this many pieces of text before the heading. */
const MOST_LOOKED_BACK = 200;
/** The search also ends at this distance from the heading, which counts only the main flow of the page. */
const REACH = 100;

interface Trail {
  crumbs: Crumb[];
  element: Element;
}

/** The first trail on the page. */
export function findBreadcrumbs({ pieces }: Layout): Trail | undefined {
  const first = pieces.find(({ zones }) => zones & Zone.breadcrumbs);
  if (!first) return undefined;
  const crumbs: Crumb[] = [];
  for (let at = first.index; (pieces[at]?.zones ?? 0) & Zone.breadcrumbs; at++) {
    const { text, zones, control } = pieces[at] as typeof first;
    const name = withoutSeparators(text);
    if (!/[\p{L}\d]/u.test(name) || name.endsWith(':') || zones & Zone.hidden) continue;
    if (crumbs.push({ name, link: control?.attribs.href }) > LONGEST_TRAIL) return undefined;
  }
  return { crumbs, element: first.element };
}

/**
 * Finds a trail that has no class such as `breadcrumbs`: a home link shortly before the heading, followed by a few
 * items. Separators, a numbered list or a class such as `path` must show that it is not a menu.
 */
export function findUnnamedTrail(area: ProductArea): Trail | undefined {
  const { pieces, heading } = area.layout;
  const end = heading ? area.layout.placeOf(heading) : 0;
  for (let at = end - 1; at >= Math.max(0, end - MOST_LOOKED_BACK) && area.distanceOf(at) <= REACH; at--) {
    const { text, control, zones, element } = pieces[at] as Piece;
    if (zones & UNSEEN || text.length > LONGEST_HOME || !HOME.topicOf(text)) continue;
    if (control?.name !== 'a' && !closest(element, (part) => TRAIL_NAME.test(rawNamesOf(part)), UpTo.grandparent))
      continue;
    const holder = closest(element, (part) => area.layout.placeAfter(part) > at + 1, TRAIL_LEVELS);
    const crumbs = holder && crumbsIn(holder, at, area);
    if (crumbs) return { crumbs, element };
  }
  return undefined;
}

function crumbsIn(holder: Element, start: number, { layout }: ProductArea): Crumb[] | undefined {
  if (layout.heading && contains(holder, layout.heading)) return undefined;
  const seen = layout.pieces.slice(start, layout.placeAfter(holder)).filter(({ zones }) => !(zones & UNSEEN));
  const named = seen.filter(({ text }) => /[\p{L}\d]/u.test(text));
  const isMarked =
    holder.name === 'ol' ||
    seen.some(({ text }) => SEPARATOR.test(text)) ||
    closest(holder, (part) => TRAIL_NAME.test(rawNamesOf(part)), UpTo.parent) !== null;
  const crumbs = named.map(({ text, control }) => ({ name: withoutSeparators(text), link: control?.attribs.href }));
  const isMenu = crumbs.length > LONGEST_UNNAMED_TRAIL || crumbs.some(({ link }) => ACCOUNT_LINK.test(link ?? ''));
  return isMarked && !isMenu ? crumbs : undefined;
}
