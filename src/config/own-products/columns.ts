import { foldLetters } from '../../values/text.js';

/** The column number of each field in a table of own products. */
export interface OwnColumns {
  sku?: number;
  name?: number;
  gtin?: number;
  brand?: number;
  mpn?: number;
  currency?: number;
  taxIncluded?: number;
  /** The columns that could be the price. There is more than one when no heading says which. */
  prices: number[];
  /** Takes the place of the price in the rows that fill it. */
  salePrice?: number;
  /** Those that may hold rivals' URLs, whatever their headings. */
  urls: number[];
}

const alternationOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;
const whole = (words: string): RegExp => new RegExp(`^${alternationOf(words)}$`, 'u');
const word = (words: string): RegExp => new RegExp(`(?:^| )${alternationOf(words)}(?: |$)`, 'u');

const NUMBER = alternationOf('number no nr num nummer code id');
const OWNER = /^(?:our|own|my|your|variant|unsere?|eigene?r?|notre|nuestro|nostro|onze|g) /;

/** Headings in lower case, without accents, spaces or a leading "our". The first list that fits wins. */
const HEADINGS: Record<'sku' | 'name' | 'gtin' | 'brand' | 'mpn' | 'currency' | 'taxIncluded', RegExp[]> = {
  sku: [
    whole(`(?:product|item|seller)?sku${NUMBER}? ugs`),
    whole(`(?:item|article|artikel|art|product|produkt|stock|vare)${NUMBER} ref(?:erenc(?:e|ia))? артикул 品番 货号`),
    whole('code codigo codice kod id'),
  ],
  name: [
    whole(`(?:product|item|produkt|artikel)?(?:name|title|titel|bezeichnung) nom(?:duproduit|bre|e)? naam namn navn
      nazwa nazev titre titulo designation libelle название наименование 商品名 名称`),
    whole('product item produkt artikel produit producto prodotto description'),
  ],
  gtin: [
    whole(`(?:product|item)?(?:gtin|ean|upc|isbn|jan|or)+(?:8|1[0234]|a)?${NUMBER}? (?:ean)?barcode(?:ean)? strichcode
      codeean codebarres? codeabarres? codigodebarras codiceabarre streepjescode штрихкод janコード 条形码`),
  ],
  brand: [
    whole('brand(?:s|name)? marke marque marca merk marka maerke varumarke znacka бренд ブランド 品牌'),
    whole('manufacturer hersteller fabricante? produttore producent производитель vendor make'),
  ],
  mpn: [
    whole(`mpn han (?:manufacturers?|mfr|mfg)?part${NUMBER} (?:manufacturers?|mfr|mfg)(?:sku|${NUMBER})
      hersteller(?:artikel|teile|art)?${NUMBER} ref(?:erenc(?:e|ia))?fabricante?`),
    whole(`modell?${NUMBER}`),
  ],
  currency: [
    whole('(?:price)?currency(?:code)? curr? ccy wae?hrung devise monnaie moneda moeda valuta waluta валюта 通貨'),
  ],
  taxIncluded: [whole('(?:tax|vat)included incl(?:udes)?(?:tax|vat) inklmwst')],
};

const PRICE = /price|preis|prix|precio|prezzo|prijs|pris|preco|cena|hinta|fiyat|цена|価格|价格|\b(?:vk|pvp)\b/;
const NOT_OUR_PRICE = [
  /cost|purchase|buy|wholesale|einkauf|achat|compra|inkoop|compar|rival|competit|konkurr|wettbew|concurr|their/,
  /date|starts|ends|currency|shipping|versand|grundpreis|measure|international/,
  word('ek rrp msrp uvp map list old was previous min max minimum maximum lowest per'),
];
const SALE = word('sale special promo offer angebotspreis sonderpreis aktionspreis');
const NET = /\bnet(?:to)?(?:preis)?\b|\b(?:excl?|excluding|ex|without|exkl|ohne|zzgl|ht|sin)\b/;
const GROSS = /\bgross\b|brutto|\b(?:incl?|including|inkl|ttc)\b/;
const NOT_A_RIVAL_PAGE = /image|img|photo|picture|thumb|bild|foto|logo|video|download|permalink|description/;

function plainHeading(cell: string): string {
  return foldLetters(cell)
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

export function columnsOf(header: readonly string[]): OwnColumns {
  const headings = header.map(plainHeading);
  const names = header.map((cell) =>
    plainHeading(cell.replace(/\(.*\)/, '').replace('#', ' no'))
      .replace(OWNER, '')
      .replaceAll(' ', ''),
  );
  const columnOf = (patterns: RegExp[]): number | undefined =>
    patterns.map((pattern) => names.findIndex((name) => pattern.test(name))).find((column) => column !== -1);
  const named = Object.fromEntries(Object.entries(HEADINGS).map(([key, patterns]) => [key, columnOf(patterns)]));

  // In a Google Merchant feed, `link` is the merchant's own page.
  const isMerchantFeed = headings.some((heading) => /^(?:g )?image link$/.test(heading));
  const mayBeRivalPage = (heading: string): boolean =>
    !NOT_A_RIVAL_PAGE.test(heading) && !OWNER.test(heading) && !(isMerchantFeed && /^(?:\w+ )?link$/.test(heading));
  const urls = [...headings.keys()].filter(
    (column) => column !== named.name && column !== named.brand && mayBeRivalPage(headings[column] ?? ''),
  );
  return { ...named, ...priceColumnsOf(headings), urls };
}

function priceColumnsOf(headings: string[]): Pick<OwnColumns, 'prices' | 'salePrice'> {
  const having = (pattern: RegExp, columns: number[]): number[] =>
    columns.filter((column) => pattern.test(headings[column] ?? ''));
  const all = having(PRICE, [...headings.keys()]).filter(
    (column) => !NOT_OUR_PRICE.some((pattern) => pattern.test(headings[column] ?? '')),
  );
  const [sale] = having(SALE, all);
  const regular = all.filter((column) => column !== sale);
  const preferred = [OWNER, GROSS, /^\S+$/].reduce((columns, pattern) => {
    const fitting = having(pattern, columns);
    return fitting.length > 0 ? fitting : columns;
  }, regular);
  return regular.length === 0 ? { prices: all } : { prices: preferred, salePrice: sale };
}

/** What a heading such as "Price excl. VAT" says about tax. */
export function taxIncludedByHeading(cell: string): boolean | undefined {
  const heading = plainHeading(cell);
  if (NET.test(heading)) return false;
  return GROSS.test(heading) ? true : undefined;
}
