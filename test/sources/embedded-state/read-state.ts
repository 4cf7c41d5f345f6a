import { parsePage } from '../../../src/page/parse-page.js';
import { readEmbeddedState } from '../../../src/sources/embedded-state/index.js';
import { Proposals } from '../../../src/sources/proposals.js';

export const URL_OF_PAGE = 'https://shop.example/products/copper-kettle';
export const KETTLE = { name: 'Copper Kettle', slug: 'copper-kettle' };

export const script = (text, attributes = '') => `<script ${attributes}>${text}</script>`;
export const json = (value, id = 'state') => script(JSON.stringify(value), `type="application/json" id="${id}"`);
export const attribute = (value) => `"${JSON.stringify(value).replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"`;
export const nextData = (pageProps) => json({ props: { pageProps } }, '__NEXT_DATA__');

export function readDescriptions(
  body,
  { url = URL_OF_PAGE, heading = 'Copper Kettle', bodyClass = '', notes = [] } = {},
) {
  const h1 = heading ? `<h1>${heading}</h1>` : '';
  const page = parsePage(`<html lang="en"><body class="${bodyClass}">${h1}${body}</body></html>`, new URL(url));
  return readEmbeddedState(new Proposals(page, 'embedded-state', notes));
}

/** Candidates by field, or by role for a price that is not the selling one. `a|b` has another reading; `a?` is weak. */
function fieldsOf({ candidates }) {
  const entries = candidates.map(({ field, role, value, otherReadings = [], weak }) => {
    const readings = field === 'currency' ? [value] : [value, ...otherReadings];
    return [role && role !== 'selling' ? role : field, `${readings.join('|')}${weak ? '?' : ''}`];
  });
  return Object.fromEntries(entries);
}

/** The descriptions of a page with this body, flattened for comparing. */
export function readState(body, options?) {
  return readDescriptions(body, options).map((product) => ({
    standing: product.standing,
    ...fieldsOf(product),
    variants: product.variants.map(({ id, options, state, url, urlParameters, ...variant }) => ({
      id,
      options,
      state,
      url,
      urlParameters,
      ...fieldsOf(variant),
    })),
  }));
}

/** The page's product when the state holds it with these members. */
export function readProduct(members) {
  return readState(nextData({ product: { ...KETTLE, ...members } }))[0];
}
