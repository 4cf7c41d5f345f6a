import type { Element } from 'domhandler';
import type { Layout } from '../../../page/layout/layout.js';
import { Zone } from '../../../page/layout/zones.js';
import { type Crumb, withoutSeparators } from '../../category.js';

/** A longer trail has menus folded into it. */
const LONGEST_TRAIL = 10;

/** The first trail on the page. */
export function findBreadcrumbs({ pieces }: Layout): { crumbs: Crumb[]; element: Element } | undefined {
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
