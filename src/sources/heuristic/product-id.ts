import type { Element } from 'domhandler';
import { isOneVisitOnly, withoutTracking } from '../../identity/same-page.js';
import { decodeUrlPart, withoutParameters } from '../../identity/url-parts.js';
import type { DescribedProduct } from '../../model/candidate.js';
import { identityOf } from '../../page/identity.js';
import type { Layout } from '../../page/layout/layout.js';
import { elementsNamed, type Page } from '../../page/page.js';
import { BARE_ID_ATTRIBUTE_LENGTH } from '../../page/parse-page.js';
import { closest, cssPathOf, endOf, orderOf, parentOf } from '../../page/tree.js';
import type { Proposals } from '../proposals.js';

const MOST_URL_IDS_TRIED = 4;
const ID_TEXT_LIMIT = 60;
/** How many ancestors of the buy button are searched for its form. */
const FORM_LEVELS = 10;

const ID_NAME =
  /^(data-)?((id[-_]?)(product|item|article)|(products?|prod|item|article|goods|listing)[-_]?(id|no|number|code)|pid|add-to-cart|product|asin)$/i;
const SKU_NAME = /^(data-)?(product[-_]?)?sku$/i;
const ID_SHAPE = /^[\w.-]{1,40}$/;

/** The shop's own id for the product: the one that the buy form sends, or one in the address that the page repeats. */
export function proposeProductId(proposals: Proposals, product: DescribedProduct, layout: Layout): void {
  const { page } = proposals;
  const identity = identityOf(page);
  const near = [...buyFormParts(page, layout), ...ancestorsOf(layout.heading)];
  const sku = findNamedValue(near, SKU_NAME, () => true);
  if (sku) proposals.add(product, 'sku', sku.value, sku.location, { weak: true });

  const id =
    findNamedValue([...elementsNamed(page, 'input'), ...page.idHolders], ID_NAME, (value) =>
      identity.hasIdInUrl(value),
    ) ??
    findNamedValue(near, ID_NAME, () => true) ??
    findRepeatedUrlId(page, layout);
  if (id) proposals.add(product, 'productId', id.value, id.location);
}

interface Found {
  value: string;
  location: string;
}

function ancestorsOf(element: Element | null): Element[] {
  const ancestors: Element[] = [];
  for (let part = element; part; part = parentOf(part)) ancestors.push(part);
  return ancestors;
}

function buyFormParts(page: Page, layout: Layout): Element[] {
  const button = layout.buttons[0]?.element;
  if (!button) return [];
  const form = closest(button, ({ name }) => name === 'form', FORM_LEVELS);
  const fields = form ? page.elements.slice(orderOf(form), endOf(form) + 1).filter(({ name }) => name === 'input') : [];
  return [...fields.filter((field) => !layout.isAboutOthers(field)), ...ancestorsOf(button)];
}

function findNamedValue(
  elements: readonly Element[],
  name: RegExp,
  accepts: (value: string) => boolean,
): Found | undefined {
  const isId = (value: string | undefined): value is string =>
    !!value && ID_SHAPE.test(value) && /[1-9]/.test(value) && accepts(value);
  for (const element of elements) {
    const { attribs } = element;
    if (attribs.name && name.test(attribs.name) && isId(attribs.value)) {
      return { value: attribs.value, location: `${element.name}[name="${attribs.name}"]` };
    }
    for (const key in attribs) {
      if (key.length > BARE_ID_ATTRIBUTE_LENGTH && key.startsWith('data-') && name.test(key) && isId(attribs[key])) {
        return { value: attribs[key], location: `${cssPathOf(element)}[${key}]` };
      }
    }
  }
  return undefined;
}

/** An id in a URL has at least five digits in a row, which rules out years and sizes. */
const URL_ID = /(?<![a-z\d])(?=[a-z]{0,4}\d)[a-z\d]*\d{5}[a-z\d]*(?![a-z\d])/gi;

function findRepeatedUrlId(page: Page, layout: Layout): Found | undefined {
  const { pathname, search } = withoutParameters(withoutTracking(page.url), isOneVisitOnly);
  const inName = (id: string): boolean => layout.name?.toLowerCase().includes(id.toLowerCase()) ?? false;
  const ids = [...(decodeUrlPart(pathname).match(URL_ID) ?? []).reverse(), ...(search.match(URL_ID) ?? [])];
  for (const id of ids.filter((token) => !inName(token)).slice(0, MOST_URL_IDS_TRIED)) {
    const shown = layout.pieces.find(({ text }) => text.length < ID_TEXT_LIMIT && text.includes(id));
    const holder =
      shown?.element ??
      [...elementsNamed(page, 'input', 'meta'), ...page.idHolders].find(({ attribs }) =>
        Object.values(attribs).includes(id),
      );
    if (holder) return { value: id, location: cssPathOf(holder) };
  }
  return undefined;
}
