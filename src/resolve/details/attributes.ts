import type { Candidate } from '../../model/candidate.js';
import { splitCells } from '../../model/field-values.js';
import { fieldRow } from '../../model/fields.js';
import { ATTRIBUTE_FIELDS, ATTRIBUTE_LABELS } from '../../values/detail-wording.js';
import { type Decision, decide } from '../decide.js';
import type { Rules } from '../rules.js';
import type { JoinedVariant } from '../variants/join.js';
import { listValueOf } from './choose.js';

export type Attribute = (typeof ATTRIBUTE_FIELDS)[number];

export interface AttributeClaims {
  /** What the sources say of the whole product. */
  candidatesOf: (field: Attribute) => Candidate[];
  specifications: Candidate | undefined;
  variants: readonly JoinedVariant[];
  selected: JoinedVariant | undefined;
  /**
   * The page's option pickers. They show the chosen colour even when several pickers together leave the variants
   * unknown.
   */
  choices: { name: string; count: number; chosen: Candidate | undefined }[];
}

/**
 * Colour, size and material: the selected option, or else what the markup or a specification says. One that the shopper
 * has yet to choose has no value, since a row such as "Colour: Blue, Green, Red" then lists the choices.
 */
export function decideAttributes(claims: AttributeClaims, rules: Rules): Record<Attribute, Decision> {
  const rows = claims.specifications ? listValueOf(claims.specifications).map(splitCells) : [];
  const topicsOfRows = rows.map(([name = '']) => ATTRIBUTE_LABELS.topicOf(name.replace(/\s?[(（].*/, '')));
  const decideOne = (field: Attribute): Decision => {
    const stated = claims.candidatesOf(field);
    const selectors = stated.filter(({ source }) => source === 'selector');
    const choice = claims.choices.find(({ name }) => ATTRIBUTE_LABELS.topicOf(name) === field);
    const chosen =
      (claims.selected && optionOf(field, claims.selected)) ?? (choice?.chosen && { ...choice.chosen, field });
    if (chosen) return decide(field, { candidates: [...selectors, chosen] }, rules);
    const values = new Set(claims.variants.flatMap((variant) => optionOf(field, variant)?.value ?? []));
    if (values.size > 1 || (choice?.count ?? 0) > 1) return decide(field, { candidates: selectors }, rules);
    const value = valueOfRow(field, rows[topicsOfRows.indexOf(field)]?.[1]);
    const fromRow = value && claims.specifications && { ...claims.specifications, field, value, raw: value };
    const common = claims.variants[0] && optionOf(field, claims.variants[0]);
    return decide(
      field,
      { candidates: [...stated, ...(fromRow ? [fromRow] : []), ...(common ? [common] : [])] },
      rules,
    );
  };
  return Object.fromEntries(ATTRIBUTE_FIELDS.map((field) => [field, decideOne(field)])) as Record<Attribute, Decision>;
}

/** An attribute's value from a row of specifications. A size such as "S, M, L" lists the choices, and is no value. */
function valueOfRow(field: Attribute, text: string | undefined): string | undefined {
  if (!text || (field === 'size' && /^(?:[\w.½/-]{1,4}, )+[\w.½/-]{1,4}$/.test(text))) return undefined;
  return text.replace(/(?:\.|, -)$/, '').slice(0, fieldRow(field).longest);
}

/** A variant's option for this attribute, whichever language its name is in. */
export function optionOf(field: Attribute, { options, source }: JoinedVariant): Candidate | undefined {
  const [name, value] = Object.entries(options).find(([label]) => ATTRIBUTE_LABELS.topicOf(label) === field) ?? [];
  return value ? { field, value, raw: value, source, location: `options.${name}` } : undefined;
}
