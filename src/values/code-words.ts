// What developers call things in class names, ids and keys. These are patterns to build expressions from. The words that
// shoppers read are in languages/ and detail-words/.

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

/** A pattern that matches any of the words. */
export function anyOf(...words: (string | readonly string[])[]): string {
  return `(?:${words.flat().join('|')})`;
}
