import { z } from 'zod';
import { PROFILE_VERSION, type ShopProfile } from '../model/shop-profile.js';

const places = z.array(z.string());

const layoutSchema = z.object({
  headings: places,
  prices: z.array(z.object({ place: z.string(), rank: z.number(), support: z.enum(['proven', 'seen', 'borrowed']) })),
  regularPrices: places,
  amounts: places,
  skus: places,
  stock: places,
  currencies: z.record(z.string(), z.string()),
});

const styleSheetSchema = z.object({
  rules: z.array(
    z.object({ selector: z.string(), effect: z.enum(['strike', 'plain', 'hide', 'show']), weight: z.number() }),
  ),
  imports: z.array(z.string()),
});

const wholeSchema = z.object({ layout: layoutSchema.nullable(), styleSheets: z.record(z.string(), styleSheetSchema) });

/** Callers pass one profile with every page, and checking its thousands of rules costs more than a page. */
const checked = new WeakSet<object>();

export const shopProfileSchema = z.custom<ShopProfile>().superRefine((profile, context) => {
  if (checked.has(profile)) return;
  if (profile?.formatVersion > PROFILE_VERSION) {
    context.addIssue(`It was made by a newer shelfvote (format ${profile.formatVersion}). Upgrade shelfvote.`);
  } else if (profile?.formatVersion !== PROFILE_VERSION || !wholeSchema.safeParse(profile).success) {
    context.addIssue('Must be a shop profile, as learnShopProfile gives it.');
  } else checked.add(profile);
});
