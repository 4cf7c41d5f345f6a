import { languageOf } from '../../page/locale.js';
import type { Page } from '../../page/page.js';
import { closest } from '../../page/tree.js';
import type { Clues, Finding } from './finding.js';
import { bareId, findNameHolder, Members } from './generic/field-keys.js';
import { isTrackingPath, namesProductView } from './state-path.js';

const LONGEST_CLUE = 400;
const CONTAINER_LEVELS = 8;
const OTHER_PRODUCTS = /related|recommend|up-?sell|cross-?sell|similar|recently|quick-?view/i;

/** What a finding says about which product it is. */
export function cluesOf(finding: Finding, page: Page): Clues {
  const members = new Members(finding.node);
  const language = languageOf(page.locale);
  const isShort = (text: string): boolean => text.length <= LONGEST_CLUE;
  return {
    name: findNameHolder(members)?.members.texts('name', language).find(isShort) ?? null,
    urls: members.texts('url', language).filter((url) => isShort(url) && !/^[?#]|\.(jpe?g|png|webp)\b/.test(url)),
    ids: [...members.texts('id'), ...members.texts('sku')].filter(isShort).map(bareId),
    ...finding.shape?.clues?.(finding, page),
  };
}

export function isTracking({ path, event, node }: Finding): boolean {
  return (
    event !== null || isTrackingPath(path) || (node.item_name ?? node.content_ids ?? node.ecomm_prodid) !== undefined
  );
}

/** Whether it is the item of an analytics event that says "this product is being viewed". */
export function isViewEvent(finding: Finding): boolean {
  const { path, event, node } = finding;
  const pageType = node.ecomm_pagetype ?? node.dynx_pagetype ?? node.page_type ?? node.pageType;
  const isProductPage = typeof pageType === 'string' && /^(product|offerdetail|pdp)/i.test(pageType);
  const isLaterItem = typeof path.at(-1) === 'number' && path.at(-1) !== 0;
  return !isLaterItem && isTracking(finding) && (isProductPage || namesProductView(`${event} ${path.join(' ')}`));
}

/** Whether the element that carries the data lies in a carousel or the like. */
export function sitsElsewhere({ payload }: Finding): boolean {
  const container = closest(
    payload.element,
    ({ name, attribs }) => name !== 'body' && name !== 'html' && OTHER_PRODUCTS.test(`${attribs.class} ${attribs.id}`),
    CONTAINER_LEVELS,
  );
  return container !== null;
}
