import { layoutOf } from '../../page/layout/layout.js';
import type { Page } from '../../page/page.js';
import { currencyOfRegion } from '../../values/currency.js';

/** The calling codes of the regions whose currency shares its sign with another's. */
// biome-ignore format: a table
const CALLING_CODES: Record<string, string> = {
  AR: '54', CL: '56', CO: '57', MX: '52', UY: '598', EC: '593', DO: '1809', PK: '92', IN: '91', LK: '94', NP: '977',
  SE: '46', NO: '47', DK: '45', IS: '354', JP: '81', CN: '86', TW: '886', HK: '852', SG: '65', AU: '61', NZ: '64',
};
const FEWEST_MENTIONS = 2;
const MENTIONS_PER_PHONE_NUMBER = 2;
/**
 * The best-attested region needs this many times the mentions of the next: shops list the countries that they ship to.
 */
const CLEAR_LEAD = 3;
const LONGEST_TEXT = 300;

/**
 * Picks the currency whose country the page mentions most, by its name, its telephone numbers and links to its domains.
 * It is the last resort for a sign such as `$` on a Spanish page that names no market.
 */
export function guessHomeCurrency(page: Page, currencies: readonly string[], language: string | null): string | null {
  const links = page.anchors.map(({ attribs }) => attribs.href ?? '').join(' ');
  const text = [
    page.title,
    ...(page.meta.get('description') ?? []),
    ...layoutOf(page).pieces.map((piece) => piece.text),
  ]
    .filter(({ length }) => length <= LONGEST_TEXT)
    .join(' ');
  const names = new Intl.DisplayNames([/^[a-z]{2,3}$/.test(language ?? '') ? (language as string) : 'en'], {
    type: 'region',
  });
  const count = (pattern: string, within: string): number => new Set(within.match(new RegExp(pattern, 'g'))).size;
  const [best, next] = Object.entries(CALLING_CODES)
    .filter(([region]) => currencies.includes(currencyOfRegion(region) ?? ''))
    .map(([region, code]) => ({
      currency: currencyOfRegion(region),
      mentions:
        text.split(names.of(region) ?? region).length -
        1 +
        MENTIONS_PER_PHONE_NUMBER * count(`(?:\\+|wa\\.me/|phone=)${code}[\\d )(-]{7}`, `${text} ${links}`) +
        count(`//[\\w.-]{1,80}\\.${region.toLowerCase()}(?=[/ ])`, `${links} `),
    }))
    .sort((a, b) => b.mentions - a.mentions);
  const isClear = !!best && best.mentions >= Math.max(FEWEST_MENTIONS, CLEAR_LEAD * (next?.mentions ?? 0));
  return isClear ? best.currency : null;
}
