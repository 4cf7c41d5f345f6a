import { writeFileSync } from 'node:fs';

export type WeightTable = Record<string, number>;
export type Weights = Record<'amount' | 'noPrice' | 'pageKind' | 'confidence', WeightTable>;

export const WEIGHTS_FILE = new URL('../../../src/model/fitted-weights.ts', import.meta.url);

const ABOUT: Record<keyof Weights, [type: string, meaning: string]> = {
  amount: ['AmountSign', "That a visible amount is the product's price (sources/heuristic/price-signs.ts)."],
  noPrice: ['NoPriceSign', 'That none of them is (sources/heuristic/price-absence.ts).'],
  pageKind: ['KindSign', 'That a page offers one product (resolve/page-kind).'],
  confidence: ['ConfidenceSign', 'That the winning price is right (resolve/doubt/price-signs.ts).'],
};

export function writeWeights(weights: Weights, file: string | URL): void {
  const models = Object.entries(ABOUT) as [keyof Weights, [string, string]][];
  const tables = models.flatMap(([model, [, meaning]]) => [
    `  /** ${meaning} */`,
    `  ${model}: {`,
    ...Object.entries(weights[model]).map(([sign, weight]) => `    ${sign}: ${weight},`),
    '  },',
  ]);
  const types = models.map(([model, [type]]) => `export type ${type} = keyof typeof FITTED_WEIGHTS.${model};`);
  const heading =
    '/** What each sign adds to the log of the odds. `npm run fit` writes this file; see docs/accuracy.md. */';
  writeFileSync(file, [heading, 'export const FITTED_WEIGHTS = {', ...tables, '};', '', ...types, ''].join('\n'));
}
