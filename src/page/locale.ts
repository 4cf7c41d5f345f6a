import type { Page } from './page.js';

/** Country domains that are sold as generic ones and say nothing about a shop's market. */
const GENERIC_COUNTRY_DOMAINS = new Set(['ai', 'cc', 'co', 'eu', 'fm', 'gg', 'io', 'ly', 'me', 'sh', 'to', 'tv', 'ws']);
/** Countries whose currency shares its sign with others. */
const COUNTRY_FOLDERS = new Set('au ca cl cn dk hk in jp mx no nz pk se sg tw us'.split(' '));

export function languageOf(locale: string | null | undefined): string | null {
  return /^[a-z]{2,3}(?![a-z])/i.exec(locale ?? '')?.[0].toLowerCase() ?? null;
}

export function regionOf(locale: string | null | undefined): string | null {
  const region = /^[a-z]{2,3}(?:[-_][a-z]{4})?[-_]([a-z]{2})(?![a-z])/i.exec(locale ?? '')?.[1]?.toUpperCase();
  // Traditional Chinese without a region is taken as Taiwan, since shops in Hong Kong write "HK$" and not a bare "$".
  return region ?? (/^zh[-_]hant$/i.test(locale ?? '') ? 'TW' : null);
}

function regionOfHost({ hostname }: URL): string | null {
  if (hostname.endsWith('.com.co')) return 'CO';
  const ending = /\.([a-z]{2})$/.exec(hostname)?.[1];
  if (!ending || GENERIC_COUNTRY_DOMAINS.has(ending)) return null;
  return ending === 'uk' ? 'GB' : ending.toUpperCase();
}

function regionOfPath({ pathname }: URL): string | null {
  return regionOf(/^\/([a-z]{2}[-_][a-z]{2})(?:\/|$)/i.exec(pathname)?.[1]);
}

/**
 * The region in a path such as `/au/`. `/ca/` is Canada only on an English or French page, since it also stands for
 * Catalan.
 */
function regionOfFolder({ pathname }: URL, language: string | null | undefined): string | null {
  const folder = /^\/([a-z]{2})\//i.exec(pathname)?.[1]?.toLowerCase();
  return folder && (folder !== 'ca' || language === 'en' || language === 'fr') && COUNTRY_FOLDERS.has(folder)
    ? folder.toUpperCase()
    : null;
}

/**
 * The markets that the page's address and language tags point to, best first. Themes ship with
 * `en-US`, so the address comes before the tags.
 */
export function findRegions(url: URL, languageTags: (string | undefined)[]): string[] {
  const regions = [
    regionOfPath(url),
    regionOfFolder(url, languageTags.map(languageOf).find(Boolean)),
    regionOfHost(url),
    ...languageTags.map(regionOf),
  ];
  return [...new Set(regions.filter((region) => region !== null))];
}

export function findLocale(languageTags: (string | undefined)[], regions: Page['regions']): string | null {
  const language = languageTags.map(languageOf).find(Boolean);
  const [region] = regions;
  if (language) return region ? `${language}-${region}` : language;
  return region ? `${new Intl.Locale(`und-${region}`).maximize().language}-${region}` : null;
}
