import { blankRecord, byField } from '../../model/blank-record.js';
import type { DescribedProduct } from '../../model/candidate.js';
import { type FieldValues, toRecordValue } from '../../model/field-values.js';
import { AMOUNT_FIELDS, FIELDS, type Field, fieldRow, MARKUP_SOURCES } from '../../model/fields.js';
import type { ProductExtraction, ProductRecord, Variant } from '../../model/record.js';
import type { Page } from '../../page/page.js';
import { isCurrencyCode } from '../../values/currency.js';
import { formatAmount, toMinorUnits } from '../../values/money.js';
import { candidatesFor, type Decision, decide } from '../decide.js';
import { withMainImage } from '../details/gallery.js';
import { decideVariantDetails } from '../details/index.js';
import type { Decisions, Resolution } from '../resolve-product.js';
import type { ResolvedVariant } from '../variants/resolve-variants.js';
import { confidenceOf } from './confidence.js';
import type { Presentation } from './conflicts.js';
import { listOverrides } from './overrides.js';
import { review } from './review.js';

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
    return review(record, decisions, this.presentation);
  }

  /** A flat row for each variant that this page holds. */
  rows(): ProductExtraction[] {
    const { ids, decisions: whole, variants } = this.resolution;
    return variants
      .filter(({ isElsewhere }) => !isElsewhere)
      .map((variant) => {
        const { name: _, image, ...own } = variant.decisions;
        const mpn = this.ownMpn(variant);
        const details = decideVariantDetails(
          variant.joined,
          { isSelected: variant.joined === this.resolution.selected, sharesPrice: own.price === whole.price },
          this.presentation.rules,
        );
        const decisions = {
          ...whole,
          ...own,
          ...details,
          image: image.winner ? image : whole.image,
          mpn: mpn ?? whole.mpn,
        };
        const row = this.assemble(ids.ofRow(variant.joined), decisions, variant);
        return review({ ...row, url: this.urlOf(variant) ?? row.url }, decisions, this.presentation);
      });
  }

  private assemble(id: string, voted: Decisions, variant: ResolvedVariant | undefined): ProductRecord {
    const { page, resolution, presentation } = this;
    const decisions = voted.sku.winner ? voted : { ...voted, sku: { ...voted.productId, conflict: 'none' as const } };
    const personalData = FIELDS.filter(
      (field) => decisions[field].winner && presentation.screen.holdsPersonalData(decisions[field].winner.lead),
    );
    const currency = currencyOf(decisions.currency);
    const values = byField((field) => this.outputOf(field, decisions[field], currency)) as FieldValues;
    const filled = FIELDS.flatMap((field) => (!fieldRow(field).isDetail && decisions[field].winner?.lead.source) || []);
    const price = decisions.price.winner?.value as string | undefined;
    return {
      ...blankRecord(),
      ...values,
      id,
      groupId: resolution.ids.group,
      url: page.url.href,
      canonicalUrl: page.canonicalUrl?.href ?? null,
      host: page.url.host,
      priceMinor: price === undefined || !currency ? null : toMinorUnits(price, currency),
      currency,
      skuKind: voted.sku.winner ? 'sku' : voted.productId.winner ? 'product-id' : null,
      images: withMainImage(values.image, values.images),
      variantsTruncated: isTruncated(resolution),
      variantId: variant ? resolution.ids.ofVariant(variant.joined) : null,
      options: variant?.joined.options ?? {},
      fieldSources: byField((field) => decisions[field].winner?.lead.source ?? 'none'),
      fieldConfidence: byField((field) => confidenceOf(decisions[field])),
      structuredCoverage:
        Math.round((100 * filled.filter((source) => MARKUP_SOURCES.includes(source)).length) / (filled.length || 1)) /
        100,
      softConflicts: FIELDS.filter((field) => decisions[field].conflict === 'soft'),
      settledBy: decisions.price.settledBy ?? resolution.settledBy ?? null,
      overrides: listOverrides(presentation.rules.site, voted),
      personalData,
    };
  }

  private nested(variant: ResolvedVariant): Variant {
    const { joined, decisions } = variant;
    const currency = currencyOf(decisions.currency);
    const sure = (field: keyof typeof decisions): string | null =>
      decisions[field].conflict === 'hard' ? null : (this.outputOf(field, decisions[field], currency) as string | null);
    const price = sure('price');
    const mpn = this.ownMpn(variant);
    return {
      id: this.resolution.ids.ofVariant(joined),
      sku: sure('sku'),
      gtin: sure('gtin'),
      ...(mpn && { mpn: this.outputOf('mpn', mpn, null) as string }),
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

  private ownMpn({ joined }: ResolvedVariant): Decision | null {
    const candidates = candidatesFor('mpn', [joined]);
    const decision = candidates.length > 0 ? decide('mpn', { candidates }, this.presentation.rules) : null;
    return decision?.winner && decision.conflict === 'none' ? decision : null;
  }

  private outputOf(field: Field, { winner }: Decision, currency: string | null): FieldValues[Field] {
    const value =
      winner && (AMOUNT_FIELDS.has(field) ? winner.value : this.presentation.screen.shown(winner.lead).value);
    return toRecordValue(field, value, (amount) => formatAmount(amount, currency));
  }

  private urlOf({ joined }: ResolvedVariant): string | null {
    const parameters = Object.entries(joined.urlParameters);
    if (joined.url || parameters.length === 0) return joined.url;
    const url = new URL(this.page.url);
    url.hash = '';
    for (const [name, value] of parameters) url.searchParams.set(name, value);
    return url.href;
  }
}

export function currencyOf({ winner }: Decision): string | null {
  return winner && isCurrencyCode(winner.value as string) ? (winner.value as string) : null;
}

/** Whether variants are missing. A source's truncated list does not count if another source has a longer one. */
function isTruncated({ descriptions, variants }: Resolution): boolean {
  const isCutAtFullLength = ({ isListCut, variants: listed }: DescribedProduct): boolean =>
    isListCut === true && listed.length >= variants.length;
  return descriptions.some(isCutAtFullLength);
}
