import { AMOUNT_FIELDS, FIELDS, type Field, type FieldValue, MARKUP_SOURCES } from '../../model/fields.js';
import type { ProductExtraction, ProductRecord, Variant } from '../../model/record.js';
import type { Page } from '../../page/page.js';
import { isCurrencyCode } from '../../values/currency.js';
import { formatAmount, toMinorUnits } from '../../values/money.js';
import type { Decision } from '../decide.js';
import type { Decisions, Resolution } from '../resolve-product.js';
import type { ResolvedVariant } from '../variants/resolve-variants.js';
import { confidenceOf } from './confidence.js';
import { competingCandidates, describeConflict, type Presentation } from './conflicts.js';
import { listOverrides } from './overrides.js';
import { findFault } from './validate.js';

/** Builds the page's record, and a row for each variant, from the decisions. */
export class RecordBuilder {
  constructor(
    private readonly page: Page,
    private readonly resolution: Resolution,
    private readonly presentation: Presentation,
  ) {}

  record(): ProductExtraction {
    const { id, decisions, variants, selected } = this.resolution;
    const isListed = this.presentation.rules.settings.variants !== 'off';
    const record = this.assemble(
      id,
      decisions,
      variants.find(({ joined }) => joined === selected),
    );
    if (isListed) record.variants = variants.map((variant) => this.nested(variant));
    if (
      variants.some(
        (variant) => variant.decisions.price !== decisions.price && variant.decisions.price.conflict !== 'none',
      )
    )
      record.softConflicts.push('variants');
    return this.judge(record, decisions);
  }

  /** A flat row for each variant that this page holds. */
  rows(): ProductExtraction[] {
    const { ids, decisions: whole, variants } = this.resolution;
    return variants
      .filter(({ isElsewhere }) => !isElsewhere)
      .map((variant) => {
        const { name: _, image, ...own } = variant.decisions;
        const decisions = { ...whole, ...own, image: image.winner ? image : whole.image };
        const row = this.assemble(ids.ofRow(variant.joined), decisions, variant);
        return this.judge({ ...row, url: this.urlOf(variant) ?? row.url }, decisions);
      });
  }

  private assemble(id: string, voted: Decisions, variant: ResolvedVariant | undefined): ProductRecord {
    const { page, resolution, presentation } = this;
    const decisions = voted.sku.winner ? voted : { ...voted, sku: { ...voted.productId, conflict: 'none' as const } };
    const personalData = FIELDS.filter(
      (field) => decisions[field].winner && presentation.screen.screen(decisions[field].winner.lead),
    );
    const currency = currencyOf(decisions.currency);
    const value = <Value extends FieldValue = string>(field: Field): Value | null =>
      outputOf(decisions[field], currency) as Value | null;
    const filled = FIELDS.flatMap((field) => decisions[field].winner?.lead.source ?? []);
    const [image, price] = [value('image'), decisions.price.winner?.value as string | undefined];
    const byField = <Value>(of: (decision: Decision) => Value): Record<Field, Value> =>
      Object.fromEntries(FIELDS.map((field) => [field, of(decisions[field])])) as Record<Field, Value>;
    return {
      id,
      groupId: resolution.ids.group,
      url: page.url.href,
      canonicalUrl: page.canonicalUrl?.href ?? null,
      host: page.url.host,
      name: value('name'),
      description: value('description'),
      brand: value('brand'),
      breadcrumbs: value<string[]>('breadcrumbs') ?? [],
      price: value('price'),
      priceMinor: price === undefined || !currency ? null : toMinorUnits(price, currency),
      taxIncluded: value<boolean>('taxIncluded'),
      regularPrice: value('regularPrice'),
      lowPrice: value('lowPrice'),
      highPrice: value('highPrice'),
      currency,
      availability: value('availability'),
      sku: value('sku'),
      skuKind: voted.sku.winner ? 'sku' : voted.productId.winner ? 'product-id' : null,
      productId: value('productId'),
      gtin: value('gtin'),
      mpn: value('mpn'),
      condition: value('condition'),
      seller: value('seller'),
      image,
      images: [...new Set([image ?? [], value<string[]>('images') ?? []].flat())],
      rating: value<number>('rating'),
      reviewCount: value<number>('reviewCount'),
      variants: [],
      variantId: variant ? resolution.ids.ofVariant(variant.joined) : null,
      options: variant?.joined.options ?? {},
      fieldSources: byField(({ winner }) => winner?.lead.source ?? 'none'),
      fieldConfidence: byField(confidenceOf),
      structuredCoverage:
        Math.round((100 * filled.filter((source) => MARKUP_SOURCES.includes(source)).length) / (filled.length || 1)) /
        100,
      softConflicts: FIELDS.filter((field) => decisions[field].conflict === 'soft'),
      overrides: listOverrides(presentation.rules.site, voted),
      personalData,
      reviewReason: null,
      conflicts: [],
      runId: null,
      scrapedAt: null,
      loadedWith: null,
      inputUrl: null,
      userData: null,
    };
  }

  private nested(variant: ResolvedVariant): Variant {
    const { joined, decisions } = variant;
    const currency = currencyOf(decisions.currency);
    const sure = (field: keyof typeof decisions): string | null =>
      decisions[field].conflict === 'hard' ? null : (outputOf(decisions[field], currency) as string | null);
    if (decisions.name.winner) this.presentation.screen.screen(decisions.name.winner.lead);
    const price = sure('price');
    return {
      id: this.resolution.ids.ofVariant(joined),
      sku: sure('sku'),
      gtin: sure('gtin'),
      name: sure('name'),
      options: joined.options,
      price,
      regularPrice: price && sure('regularPrice'),
      currency,
      availability: sure('availability') as Variant['availability'],
      url: this.urlOf(variant),
      image: sure('image'),
      selected: joined === this.resolution.selected,
      source: joined.source,
    };
  }

  private urlOf({ joined }: ResolvedVariant): string | null {
    const parameters = Object.entries(joined.urlParameters);
    if (joined.url || parameters.length === 0) return joined.url;
    const url = new URL(this.page.url);
    url.hash = '';
    for (const [name, value] of parameters) url.searchParams.set(name, value);
    return url.href;
  }

  private judge(record: ProductRecord, decisions: Decisions): ProductExtraction {
    const disputed = FIELDS.filter((field) => decisions[field].conflict === 'hard');
    const fault = findFault({ ...record, currency: (decisions.currency.winner?.value as string | undefined) ?? null });
    if (disputed.length === 0 && !fault) return { status: 'accepted', record };
    const conflicts = (disputed.length > 0 || !fault ? disputed : [fault.field])
      .map((field) => ({ field, candidates: competingCandidates(decisions[field], this.presentation) }))
      .filter(({ candidates }) => candidates.length > 0);
    const reviewReason =
      decisions.price.doubt ??
      (disputed.length > 0
        ? `Sources disagree on ${conflicts.map(({ field, candidates }) => describeConflict(field, candidates)).join(' and on ')}.`
        : `Validation failed: ${fault?.message}.`);
    return { status: 'quarantined', record: { ...record, reviewReason, conflicts } };
  }
}

export function currencyOf({ winner }: Decision): string | null {
  return winner && isCurrencyCode(winner.value as string) ? (winner.value as string) : null;
}

function outputOf({ field, winner }: Decision, currency: string | null): FieldValue | null {
  if (!winner) return null;
  return AMOUNT_FIELDS.has(field) ? formatAmount(winner.value as string, currency) : winner.lead.value;
}
