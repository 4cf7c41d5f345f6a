// npm run bench:listings -- FOLDER: scores extractListing on category pages that are labelled with `tileCount` and `tiles`.
import { extractListing } from '../src/index.js';
import { comparableText } from '../src/values/text.js';
import { readLabels, readSavedPage } from './accuracy/corpus.js';
import { formatTable } from './table.js';

interface ListingLabel {
  url: string;
  tileCount?: number;
  tiles?: { url: string; name: string; price: string | null }[];
}

const COUNT_TOLERANCE = 0.1;

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Name a folder with labels.json and pages/.');
const counts = { pages: 0, counted: 0, cards: 0, right: 0, sameName: 0, wrong: 0 };
for (const [id, { url, tileCount, tiles = [] }] of readLabels(folder) as [string, ListingLabel][]) {
  if (tileCount === undefined) continue;
  const { products } = extractListing(readSavedPage(folder, id), { url });
  counts.pages++;
  if (Math.abs(products.length - tileCount) <= COUNT_TOLERANCE * tileCount) counts.counted++;
  else console.log(`${id}: ${products.length} cards, not ${tileCount}`);
  for (const tile of tiles) {
    const card = products.find((product) => product.url === new URL(tile.url).href);
    const isRight = card !== undefined && Number(card.price ?? -1) === Number(tile.price ?? -1);
    const isSameName = comparableText(card?.name ?? '') === comparableText(tile.name);
    counts.cards++;
    counts.right += Number(isRight);
    counts.sameName += Number(isRight && isSameName);
    counts.wrong += Number(!isRight && !!card?.price);
    if (!isRight || !isSameName)
      console.log(`${id}: ${card?.name} at ${card?.price}, not ${tile.name} at ${tile.price}`);
  }
}
console.log(
  formatTable([
    ['Figure', 'Result'],
    ['Pages whose count of cards is within a tenth', `${counts.counted} of ${counts.pages}`],
    ['Labelled cards with the right address and price', `${counts.right} of ${counts.cards}`],
    ["With the label's name too", `${counts.sameName} of ${counts.cards}`],
    ['Wrong prices', String(counts.wrong)],
  ]),
);
