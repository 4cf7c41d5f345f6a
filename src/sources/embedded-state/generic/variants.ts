import { LimitExceeded, PAGE_LIMITS } from '../../../model/limits.js';
import { languageOf } from '../../../page/locale.js';
import { flagOf, isObject, objectsOf, type StateObject, stringOf } from '../state-value.js';
import type { ProductSubject, VariantSubject } from '../subject.js';
import { bareId, Members, textIn } from './field-keys.js';
import { describeItem } from './fields.js';
import { OptionLabels, readOptions } from './options.js';
import { describePrices, type PriceContext } from './prices.js';
import { describeStock } from './stock.js';

/** Entries that differ in these, and in no option, are offers or tiers of one item. */
const OFFER_KEY = /^(seller|merchant|shop|store|condition|min_?(quantity|qty))(_?(id|name))?$/i;

/** Describes the product's list of variants, if it has one. */
export function describeVariants(product: ProductSubject, members: Members, context: PriceContext): void {
  const language = languageOf(product.proposals.page.locale);
  const selected = pointedAt(members, 'selectedVariant');
  const preset = pointedAt(members, 'defaultVariant');
  for (const { key, value } of members.all('variants')) {
    const listed = itemsOf(value);
    // commercetools, and queries that ask for a few variants only, keep the shown one beside the list.
    const beside = listed.length > 0 ? [selected, preset].flatMap((pointer) => pointer?.variant ?? []) : [];
    const variants = distinct(listed, beside);
    if (variants.length === 0) continue;
    const options = readOptions(variants, new OptionLabels(members), key, language);
    const areOffers = variants.some(({ node }) => Object.keys(node).some((name) => OFFER_KEY.test(name)));
    if (areOffers && new Set(options.map((chosen) => [...chosen.values()].join())).size === 1) continue;

    variants.forEach((item, index) => {
      const id = item.texts('id')[0] ?? '';
      const variant = product.variant(`${key}[]`, ownId(item), id.includes('/ProductVariant/') ? 'variant' : undefined);
      for (const [name, choice] of options[index] ?? []) variant.option(name, choice);
      describeVariant(variant, item, context);
      const identities = [ownId(item), item.texts('sku')[0]];
      const isMarked = (...keys: string[]): boolean => keys.some((name) => flagOf(item.node[name]));
      if (isMarked('selected', 'isSelected') || (selected && identities.includes(selected.id)))
        variant.target.state = 'selected';
      else if (isMarked('default', 'isDefault') || (preset && identities.includes(preset.id)))
        variant.target.state = 'default';
    });
    return;
  }
}

function describeVariant(variant: VariantSubject, item: Members, context: PriceContext): void {
  describeItem(variant, item);
  describePrices(variant, item, { ...context, isVariant: true });
  describeStock(variant, item);
  variant.link(item.texts('url').find((url) => /[/?]/.test(url)));
}

function itemsOf(value: unknown): Members[] {
  const listed = objectsOf(value);
  const items = listed.length > 0 || !isObject(value) ? listed : Object.values(value).filter(isObject);
  if (items.length > PAGE_LIMITS.variants) throw new LimitExceeded('variants', PAGE_LIMITS.variants);
  return items.map(membersOfVariant).filter(isSellable);
}

/** Magento's GraphQL puts the options beside the variant: `{ attributes, product }`. */
function membersOfVariant(item: StateObject): Members {
  const members = new Members(item);
  const inner = item.product ?? item.variant;
  return isObject(inner) && variantIdentifierOf(members) === null ? new Members({ ...inner, ...item }) : members;
}

/** Lists of option values have ids and labels too; a variant also has a code, a price or stock. */
function isSellable(item: Members): boolean {
  if (variantIdentifierOf(item) === null || item.all('variants').some(({ value }) => objectsOf(value).length > 0))
    return false;
  const kinds = ['sku', 'gtin', 'inStock', 'soldOut', 'stockStatus', 'stock'] as const;
  return (
    kinds.some((kind) => item.all(kind).length > 0) || Object.keys(item.node).some((key) => /price|sku/i.test(key))
  );
}

/** `productId` is the parent's where the variant has another id. */
function ownId(item: Members): string | null {
  const ids = item.all('id');
  const own = ids.find(({ key }) => /variant|variation/i.test(key)) ?? ids.find(({ key }) => !/product/i.test(key));
  const id = textIn((own ?? (item.all('sku').length === 0 ? ids[0] : undefined))?.value);
  return id === null ? null : bareId(id);
}

function variantIdentifierOf(item: Members): string | null {
  return ownId(item) ?? item.texts('sku')[0] ?? item.texts('gtin')[0] ?? null;
}

function distinct(listed: Members[], beside: Members[]): Members[] {
  const byKey = new Map(listed.map((item) => [variantIdentifierOf(item), item]));
  const unlisted = new Map(
    beside.filter((item) => !byKey.has(variantIdentifierOf(item))).map((item) => [variantIdentifierOf(item), item]),
  );
  return [...unlisted.values(), ...byKey.values()];
}

function pointedAt(
  members: Members,
  kind: 'selectedVariant' | 'defaultVariant',
): { id: string; variant?: Members } | null {
  const value = members.all(kind)[0]?.value;
  const variant = isObject(value) ? new Members(value) : undefined;
  const id = variant ? variantIdentifierOf(variant) : stringOf(value);
  return id === null ? null : { id: bareId(id), variant };
}
