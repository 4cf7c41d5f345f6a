// What developers call things in class names, ids, keys and URLs. These are patterns to build expressions from, and
// each user adds the words that are safe only in its place. The words that shoppers read are in languages/ and
// detail-words/.

/** Long enough to be looked for inside other words. */
export const PRICE_WORDS = ['price', 'preis', 'prix', 'precio', 'preco', 'prezzo', 'prijs'];

/** Safe in a class name, but also part of "enterprise" and "scenario" in running text. */
export const SHORT_PRICE_WORDS = ['pris', 'cena', 'fiyat', 'hinta'];

/** What a product's variants differ in. */
// biome-ignore format: a list of words
export const OPTION_WORDS = [
  'colou?r', 'size', 'length', 'flavou?r', 'scent', 'material', 'finish', 'capacity', 'farbe', 'gr(?:oe|ö)(?:ss|ß)e',
  'couleur', 'taille', 'talla', 'colore', 'taglia', 'kleur', 'maat', 'kolor', 'rozmiar', 'cor', 'tamanho',
];

export const BRAND_WORDS = ['brand', 'vendor', 'manufact'];

/** Class names and ids of a listing's pager. */
export const PAGER_NAMES = ['paginat\\w+', 'pager', 'paging', 'page-(?:numbers|links|nav|list)', 'pagenav\\w*'];

/** What stands before a page number in a URL, as in `?page=2` and `/seite/2`. */
export const PAGE_NUMBER_WORDS = ['page', 'seite', 'pagina'];

/** Path segments that a product's slug or id follows, as in `/products/red-kettle`. */
// biome-ignore format: a list of words
export const PRODUCT_PATH_WORDS = [
  'products?', 'produ[ck]te?', 'producto', 'produkty', 'produit', 'prodotto', 'p', 'dp', 'item', 'itm', 'goods',
];

/** Path segments that a category's slug follows, as in `/collections/kettles`. */
export const CATEGORY_PATH_WORDS = ['collections?', 'categor(?:y|ies|ie|ia)', 'kategorie?'];

/** A pattern that matches any of the words. */
export function anyOf(...words: (string | readonly string[])[]): string {
  return `(?:${words.flat().join('|')})`;
}
