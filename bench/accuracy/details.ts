import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ProductRecord } from '../../src/model/record.js';
import { formatTable } from '../table.js';
import { type Answer, CorpusError, parseJson, readText } from './corpus.js';

/** An entry of details.json. A missing key is not scored, and `null` means truly absent. */
export interface DetailLabel {
  specifications?: Record<string, string>;
  notSpecifications?: string[];
  descriptionHas?: string | null;
  imageCount?: number;
  rating?: number | null;
  unitPrice?: { amount: string; per: string } | null;
  category?: string | null;
}

interface Check {
  isRight: boolean;
  expected: unknown;
  given: unknown;
}

type Given = Partial<ProductRecord>;

const RATING_TOLERANCE = 0.1 + 1e-9;
const IMAGE_TOLERANCE = 1 / 4;

const letters = (text: string | null | undefined): string =>
  (text ?? '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

const CHECKS: Record<string, (label: DetailLabel, record: Given) => Check[]> = {
  specifications: (label, { specifications = [] }) =>
    Object.entries(label.specifications ?? {}).map(([name, value]) => {
      const named = specifications.filter((pair) => letters(pair.name) === letters(name));
      const isRight = named.some((pair) => letters(pair.value) === letters(value));
      return { isRight, expected: `${name}: ${value}`, given: named.map((pair) => pair.value) };
    }),
  'strays kept out': (label, { specifications = [] }) =>
    (label.notSpecifications ?? []).map((name) => {
      const stray = specifications.find((pair) => letters(pair.name) === letters(name));
      return { isRight: !stray, expected: `no ${name}`, given: stray };
    }),
  description: ({ descriptionHas: expected }, { description }) =>
    expected
      ? [{ isRight: letters(description).includes(letters(expected)), expected, given: description?.slice(0, 200) }]
      : [],
  gallery: ({ imageCount: expected }, { images = [] }) => {
    if (expected === undefined) return [];
    const isRight = Math.abs(images.length - expected) <= Math.floor(expected * IMAGE_TOLERANCE);
    return [{ isRight, expected, given: images.length }];
  },
  rating: ({ rating: expected }, { rating: given = null }) => {
    if (expected === undefined || (expected === null && given === null)) return [];
    const isRight = expected !== null && given !== null && Math.abs(expected - given) <= RATING_TOLERANCE;
    return [{ isRight, expected, given }];
  },
  category: ({ category: expected }, { category: given }) =>
    expected ? [{ isRight: letters(given) === letters(expected), expected, given }] : [],
  'unit price': ({ unitPrice: expected }, { unitPrice = null, unitPricePer }) => {
    if (expected === undefined || (expected === null && unitPrice === null)) return [];
    const isRight = Number(expected?.amount) === Number(unitPrice) && letters(expected?.per) === letters(unitPricePer);
    return [{ isRight, expected, given: [unitPrice, unitPricePer] }];
  },
};

/** The further labels of a folder, by page id; none when it has no details.json. */
export function readDetailLabels(folder: string): Map<string, DetailLabel> {
  const file = join(folder, 'details.json');
  if (!existsSync(file)) return new Map();
  const labels = parseJson(readText(file), file);
  const isObject = (value: unknown): boolean => typeof value === 'object' && value !== null && !Array.isArray(value);
  if (!isObject(labels) || !Object.values(labels as object).every(isObject))
    throw new CorpusError(`${file} must map each page's id to an object of labels.`);
  return new Map(Object.entries(labels as Record<string, DetailLabel>));
}

interface DetailPage {
  id: string;
  answer: Answer;
}

function checksOf(figure: string, pages: DetailPage[], labels: Map<string, DetailLabel>): (Check & { id: string })[] {
  return pages.flatMap(({ id, answer }) => {
    const label = labels.get(id);
    return (label && CHECKS[figure]?.(label, answer as Given).map((check) => ({ ...check, id }))) ?? [];
  });
}

/** The share that is right, for each figure. */
export function formatDetails(pages: DetailPage[], labels: Map<string, DetailLabel>): string {
  const shareOf = (checks: Check[]): string => {
    const right = checks.filter(({ isRight }) => isRight).length;
    return checks.length === 0 ? '-' : `${((100 * right) / checks.length).toFixed(1)}% (${right}/${checks.length})`;
  };
  return formatTable([
    ['details.json', 'right'],
    ...Object.keys(CHECKS).map((figure) => [figure, shareOf(checksOf(figure, pages, labels))]),
  ]);
}

export function formatDetailMisses(pages: DetailPage[], labels: Map<string, DetailLabel>): string {
  const lines = Object.keys(CHECKS).flatMap((figure) =>
    checksOf(figure, pages, labels)
      .filter(({ isRight }) => !isRight)
      .map(({ id, expected, given }) => `${id} ${figure}: ${JSON.stringify(expected)}, got ${JSON.stringify(given)}\n`),
  );
  return lines.join('');
}
