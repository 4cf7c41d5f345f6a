import { extractionSettingsSchema } from '../../../src/config/extraction-settings.js';
import { findOwnDescriptions } from '../../../src/resolve/main-product.js';
import { findKindSigns, findObstacle } from '../../../src/resolve/page-kind/index.js';
import { PersonalDataScreen } from '../../../src/resolve/record/personal-data.js';
import { currencyOf, RecordBuilder } from '../../../src/resolve/record/record-builder.js';
import { resolveProduct } from '../../../src/resolve/resolve-product.js';
import { Rules } from '../../../src/resolve/rules.js';
import { noPriceSignsOf } from '../../../src/sources/heuristic/price-absence.js';
import { visibleAmountsOf } from '../../../src/sources/heuristic/price-ranking.js';
import { addVisibleDetails, readSources } from '../../../src/sources/index.js';
import { matchesLabel } from '../compare.js';
import type { Answer, Label } from '../corpus.js';
import { labelledFields } from '../score.js';
import { type Example, type SignValues, valuesOf } from './fit-model.js';
import type { Copy, CopyKind } from './page-copies.js';
import type { TrainingPage } from './training-pages.js';

/** What is kept of a copy of a page. Plain JSON, so that it can be cached. */
interface Observed extends Pick<TrainingPage, 'set' | 'id' | 'shop' | 'weight'> {
  copy: CopyKind;
}

export interface ObservedAmounts extends Observed {
  options: Example['options'];
}

/** What the resolver makes of the page if it is a product's, before any price is held back for low confidence. */
export interface ObservedDecision extends Observed {
  label: Label;
  kindSigns: SignValues;
  /** A challenge or a "not found" page, whatever its signs. */
  isObstacle: boolean;
  priceSigns: SignValues | null;
  status: 'accepted' | 'quarantined';
  reason: string | null;
  answer: Answer;
}

/** The amounts' and the no-price signs are fitted as one model. */
export const NO_PRICE = 'noPrice.';
const RULES = new Rules(extractionSettingsSchema.parse({ minPriceConfidence: 0 }), undefined);

export function observeAmounts(
  { set, id, shop, weight, isAmbiguous }: TrainingPage,
  { kind, page, label }: Copy,
): ObservedAmounts | null {
  const prices = label.price;
  if (!prices || isAmbiguous) return null;
  const byValue = new Map<string, Example['options'][number]>();
  for (const { amount, signs } of visibleAmountsOf(page).ranked) {
    const readings = [amount.shown.amount, ...amount.shown.otherReadings];
    const isRight = readings.some((reading) => matchesLabel('price', reading, prices));
    const option = byValue.get(amount.shown.amount) ?? { appearances: [], isRight };
    option.appearances.push(valuesOf(signs));
    byValue.set(amount.shown.amount, option);
  }
  const options = [...byValue.values()];
  const none = {
    appearances: [valuesOf(noPriceSignsOf(page), NO_PRICE)],
    isRight: !options.some(({ isRight }) => isRight),
  };
  return { set, id, shop, weight, copy: kind, options: [...options, none] };
}

export function observeDecision(
  { set, id, shop, weight }: TrainingPage,
  { kind, page, label }: Copy,
): ObservedDecision {
  const findings = readSources(page, undefined);
  const own = findOwnDescriptions(page, findings.products);
  const kindSigns = findKindSigns(page, own, findings);
  addVisibleDetails(page, findings);
  const resolution = resolveProduct(page, own, RULES);
  const { price, currency } = resolution.decisions;
  const presentation = { rules: RULES, screen: new PersonalDataScreen([], false), currency: currencyOf(currency) };
  const { status, record } = new RecordBuilder(page, resolution, presentation).record();
  // The copy lets go of the page, which the record's strings are slices of.
  return structuredClone({
    set,
    id,
    shop,
    weight,
    copy: kind,
    label,
    kindSigns: valuesOf(kindSigns),
    isObstacle: findObstacle(page, kindSigns) !== null,
    priceSigns: price.priceSigns ? valuesOf(price.priceSigns) : null,
    status,
    reason: record.reviewReason,
    answer: Object.fromEntries(labelledFields([{ label }]).map((field) => [field, record[field]])),
  });
}
