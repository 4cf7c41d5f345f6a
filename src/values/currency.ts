import iso4217 from 'currency-codes';
import { FORMER_CURRENCIES, REGION_OF_LANGUAGE, SHARED_CURRENCIES } from './currency-regions.js';
import {
  CASELESS_CODES,
  DOUBTFUL_CODES,
  DOUBTFUL_SIGNS,
  LOCAL_SIGNS,
  PLAIN_SIGNS,
  WHOLE_MARKS,
} from './currency-signs.js';

export interface Sign {
  codes: readonly string[];
  /** How much it takes for the sign to mean money; currency-signs.ts explains each level. */
  certainty: 'plain' | 'doubtful' | 'local';
}

export interface CurrencyEvidence {
  /** ISO codes that the page states anywhere, best first. */
  stated: readonly string[];
  /** The page's markets, best first. */
  regions: readonly string[];
  language: string | null;
}

/** Metals, funds and test codes: in ISO 4217, but nothing is priced in them. Shops print XXX for "unset". */
const NOT_MONEY = /^(?:X(?:A[GU]|B[A-D]|DR|P[DT]|SU|TS|UA|XX)|BOV|CH[EW]|COU|MXV|USN|UY[IW])$/;
/** Newer than the library's list (XCG), or withdrawn so lately that pages still carry them. */
const MORE_CODES = ['XCG', 'HRK', 'SLL', 'ZWL'];

const MINOR_DIGITS = new Map<string, number>([
  ...iso4217.data.filter(({ code }) => !NOT_MONEY.test(code)).map(({ code, digits }) => [code, digits] as const),
  ...MORE_CODES.map((code) => [code, 2] as const),
]);

const CURRENCY_OF_REGION = new Map<string, string>([
  ...[...MINOR_DIGITS.keys()].filter((code) => code[0] !== 'X').map((code) => [code.slice(0, 2), code] as const),
  ['CL', 'CLP'],
  ...Object.entries(SHARED_CURRENCIES).flatMap(([code, regions]) =>
    regions.split(' ').map((region) => [region, code] as const),
  ),
]);

const CASELESS_SIGNS = new Map([
  ...signsOf(PLAIN_SIGNS, 'plain'),
  ...signsOf(WHOLE_MARKS, 'plain'),
  ...CASELESS_CODES.split(' ').map((code) => signOfCode(code.toLowerCase(), code)),
  ...codesWithSymbol(),
]);
const EXACT_SIGNS = new Map([
  ...[...MINOR_DIGITS.keys()].map((code) => signOfCode(code, code)),
  ...signsOf(DOUBTFUL_SIGNS, 'doubtful'),
  ...signsOf(LOCAL_SIGNS, 'local'),
]);

function signsOf(table: Record<string, string>, certainty: Sign['certainty']): [string, Sign][] {
  return Object.entries(table).flatMap(([codes, signs]) => {
    const sign = { codes: codes ? codes.split(' ') : [], certainty };
    return signs.split(' ').map((text): [string, Sign] => [text, sign]);
  });
}

function signOfCode(text: string, code: string): [string, Sign] {
  return [text, { codes: [code], certainty: DOUBTFUL_CODES.includes(code) ? 'doubtful' : 'plain' }];
}

/** `SGD$` and `$CAD`. */
function codesWithSymbol(): [string, Sign][] {
  return signsOf(PLAIN_SIGNS, 'plain')
    .filter(([text]) => /^[$£¥€]$/.test(text))
    .flatMap(([symbol, { codes }]) =>
      codes.flatMap((code) => [code + symbol, symbol + code].map((text) => signOfCode(text.toLowerCase(), code))),
    );
}

/** The sign that is written exactly so, without spaces. */
export function lookUpSign(text: string): Sign | undefined {
  return EXACT_SIGNS.get(text) ?? CASELESS_SIGNS.get(text.toLowerCase());
}

export function isCurrencyCode(code: string): boolean {
  return MINOR_DIGITS.has(code);
}

/** By ISO 4217, which differs from `Intl` for HUF, IDR and others. Two for an unknown code. */
export function minorDigits(code: string): number {
  return MINOR_DIGITS.get(code) ?? 2;
}

/** The ISO codes that a sign, word or code can stand for, the most common first. */
export function currenciesOfSign(raw: string): readonly string[] {
  const text = raw.replace(/[\s\u200e\u200f\u061c]+/g, '');
  const sign = lookUpSign(text) ?? lookUpSign(text.replace(/\.$/, '')) ?? EXACT_SIGNS.get(text.toUpperCase());
  return sign?.codes ?? [];
}

export function currencyOfRegion(region: string): string | null {
  return CURRENCY_OF_REGION.get(region.toUpperCase()) ?? null;
}

/** The currencies that the regions, and then the language, point to. */
export function marketCurrencies(regions: readonly string[], language: string | null): string[] {
  const spoken = language && Object.hasOwn(REGION_OF_LANGUAGE, language) ? REGION_OF_LANGUAGE[language] : undefined;
  return [...regions, ...(spoken ? [spoken] : [])]
    .flatMap((region) => [currencyOfRegion(region), FORMER_CURRENCIES[region]])
    .filter((code) => typeof code === 'string');
}

/**
 * The currency of a sign, or of a price without one, from the page's evidence. With no evidence, `£` is
 * sterling, since the other pounds are written otherwise, `C$` is Canadian, and
 * `$` is the US dollar on an English page that names no other market, and the Canadian on a French one.
 */
export function settleCurrency(raw: string | null, { stated, regions, language }: CurrencyEvidence): string | null {
  const meanings = raw ? currenciesOfSign(raw) : [];
  if (meanings.length === 1) return meanings[0] ?? null;
  const evidence = [...stated.filter(isCurrencyCode), ...marketCurrencies(regions, language)];
  if (!raw) return evidence[0] ?? null;
  const settled = evidence.find((code) => meanings.includes(code));
  if (settled) return settled;
  if (language === 'fr' && raw === '$') return 'CAD';
  const [commonest] = meanings;
  return commonest === 'GBP' || commonest === 'CAD' || (commonest === 'USD' && language === 'en') ? commonest : null;
}
