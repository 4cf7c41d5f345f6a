import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { pagesOf } from '../../../fixtures/buy-boxes/full-page.js';
import { BUY_BOXES } from '../../../fixtures/buy-boxes/index.js';
import { type Label, parseJson, readLabels, readSavedPage, readText, shopNameOf } from '../corpus.js';
import { stripMarkup } from '../strip-markup.js';
import { isRecordedShop, readRecordedShop } from './recorded-shop.js';

export interface TrainingPage {
  /** The folder that it comes from. */
  set: string;
  id: string;
  /** Pages of one shop are left out of a fit together. Invented pages have none, and are never scored. */
  shop: string | null;
  label: Label;
  /** What it counts for. Shops with many pages, and invented pages, count for less. */
  weight: number;
  /** It is labelled both ways on purpose, to teach doubt. No ranking could be right on it. */
  isAmbiguous?: boolean;
  read(): string;
  readStripped(): string;
}

const CASES = fileURLToPath(new URL('../../../fixtures/cases', import.meta.url));
const INVENTED_WEIGHT = 0.5;
/** No shop counts for more than this many pages. */
const MOST_FOR_SHOP = 8;

export function readTrainingPages(folders: string[], cache: string | undefined): TrainingPage[] {
  const real = folders.flatMap((folder) => {
    const set = basename(folder);
    if (isRecordedShop(folder)) return readRecordedShop(folder).map((page) => ({ ...page, set, shop: set }));
    return readLabels(folder).map(([id, label]) => {
      return { set, id, label, shop: shopNameOf(label.url), read: () => readSavedPage(folder, id) };
    });
  });
  const sizes = new Map<string, number>();
  for (const { shop } of real) sizes.set(shop, (sizes.get(shop) ?? 0) + 1);
  const pages = [
    ...real.map((page) => ({ ...page, weight: Math.min(1, MOST_FOR_SHOP / (sizes.get(page.shop) ?? 1)) })),
    ...[...readCases(), ...readBuyBoxes()].map((page) => ({
      ...page,
      set: 'invented',
      shop: null,
      weight: INVENTED_WEIGHT,
    })),
  ];
  return pages.map((page) => ({ ...page, readStripped: () => withoutMarkup(page.read(), cache) }));
}

function withoutMarkup(html: string, cache: string | undefined): string {
  if (!cache) return stripMarkup(html);
  const file = join(cache, `stripped-${createHash('sha256').update(html).digest('hex')}.html`);
  if (!existsSync(file)) writeFileSync(file, stripMarkup(html));
  return readFileSync(file, 'utf8');
}

type InventedPage = Pick<TrainingPage, 'id' | 'label' | 'read' | 'isAmbiguous'>;
type Expected = { url: string; status?: string; price?: string | null };

function readCases(): InventedPage[] {
  return readdirSync(CASES).flatMap((id) => {
    const [expected, page] = [join(CASES, id, 'expected.json'), join(CASES, id, 'page.html')];
    if (!existsSync(expected)) return [];
    return [{ id, label: labelOf(parseJson(readText(expected), expected) as Expected), read: () => readText(page) }];
  });
}

function readBuyBoxes(): InventedPage[] {
  return Object.values(BUY_BOXES)
    .flat()
    .flatMap(pagesOf)
    .map(({ what, html, url, status, fields }) => ({
      id: what,
      isAmbiguous: status === 'either' && fields.price !== null,
      label: labelOf({ url, status, ...fields }),
      read: () => html,
    }));
}

/** The price of a record that has to be quarantined is only a best guess, and teaches nothing. */
function labelOf({ url, status, price }: Expected): Label {
  if (status === 'not-a-product') return { url, kind: 'other' };
  const isPriced = price !== undefined && (status !== 'quarantined' || price === null);
  return { url, kind: 'product', ...(isPriced && { price: price === null ? [] : [price] }) };
}
