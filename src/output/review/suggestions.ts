import { isDeepStrictEqual } from 'node:util';
import type { SiteConfig } from '../../config/site-config.js';
import { siteConfigFor } from '../../config/site-host.js';
import { currenciesOfSign } from '../../values/currency.js';
import { findAmounts } from '../../values/price-text.js';
import type { Counts } from '../counts.js';
import { type Dispute, type Side, visibleFirst } from './disputes.js';
import type { Suggestion } from './review.js';
import type { NotedPattern } from './review-notes.js';
import { nameValue } from './source-names.js';

const MOST_CURRENCIES = 3;
/** Room for the same jump to come out a little larger on other products. */
const JUMP_HEADROOM = 1.1;

interface Ruling extends Pick<Suggestion, 'title' | 'example' | 'gives'> {
  settings: Pick<SiteConfig, 'trust' | 'currency' | 'maxPriceRatio'>;
}

export interface HostContext {
  siteConfigs: readonly SiteConfig[];
  /** The currencies of the host's accepted pages. */
  currencies: Counts<string>;
}

/** The site configs that would settle a pattern, one for each side. */
export function suggestionsFor(pattern: NotedPattern, { siteConfigs, currencies }: HostContext): Suggestion[] {
  const url = new URL(pattern.exampleUrl);
  const present = siteConfigFor(siteConfigs, url);
  return rulingsFor(pattern, likelyCurrencies(pattern, currencies)).map(({ title, example, gives = {}, settings }) => ({
    title,
    example,
    gives,
    // Configs for one host are merged, while one for a subdomain would hide its parent's headers and cookies.
    siteConfig: { host: present?.host ?? url.host, reason: `${title}, after a review of ${url.href}`, ...settings },
    replaces: present ? contradictions(present, settings) : [],
  }));
}

function rulingsFor({ kind, disputes, priceJump }: NotedPattern, currencies: string[]): Ruling[] {
  if (kind === 'price-jump') {
    const maxPriceRatio = Math.ceil(priceJump * JUMP_HEADROOM);
    return [{ title: `Accept moves of up to ${maxPriceRatio} times`, example: null, settings: { maxPriceRatio } }];
  }
  const [lead] = disputes;
  if (!lead) {
    return currencies.map((currency) => ({
      title: `Prices are in ${currency}`,
      example: null,
      gives: { currency },
      settings: { currency },
    }));
  }
  return visibleFirst(lead.sides).map((side) => {
    const chosen = disputes.map((dispute) => ({ field: dispute.field, side: sideOfSameSource(side, dispute) }));
    const trust = chosen.map(({ field, side: { source, location } }) => [
      field,
      location ? { source, location } : source,
    ]);
    return {
      title: `Take ${nameValue(disputes.map(({ field }) => field).join(' and '), side.sources)}`,
      example: chosen.map((choice) => choice.side.value).join(' '),
      gives: Object.fromEntries(chosen.map(({ field, side: { value } }) => [field, value])),
      settings: { trust: Object.fromEntries(trust), ...(currencies[0] && { currency: currencies[0] }) },
    };
  });
}

/**
 * The side of another dispute that the same source is on, so that a price stays with the currency that came with it.
 */
function sideOfSameSource(side: Side, { sides }: Dispute): Side {
  if (sides.includes(side)) return side;
  const block = (location: string | null): string | undefined => location?.replace(/[^.\s>]*$/, '');
  const sameSource = sides.filter(({ sources }) => sources.includes(side.source));
  return (
    sameSource.find(({ location }) => block(location) === block(side.location)) ?? sameSource[0] ?? sides[0] ?? side
  );
}

function likelyCurrencies({ priceWithoutCurrency }: NotedPattern, accepted: Counts<string>): string[] {
  if (priceWithoutCurrency === null) return [];
  const usual = Object.keys(accepted).sort((a, b) => (accepted[b] ?? 0) - (accepted[a] ?? 0));
  const sign = findAmounts(priceWithoutCurrency, {}).find(({ currencyRaw }) => currencyRaw)?.currencyRaw;
  const meant = sign ? currenciesOfSign(sign) : usual;
  const confirmed = usual.filter((currency) => meant.includes(currency));
  return (confirmed.length > 0 ? confirmed : meant).slice(0, MOST_CURRENCIES);
}

/** The settings of the host's present config that a suggestion contradicts. */
function contradictions(present: SiteConfig, { trust = {}, ...others }: Ruling['settings']): string[] {
  const differing = (old: object, proposed: object): string[] =>
    Object.entries(old)
      .filter(([key, value]) => key in proposed && !isDeepStrictEqual(value, Reflect.get(proposed, key)))
      .map(([key]) => key);
  return [...differing(present.trust ?? {}, trust).map((field) => `trust.${field}`), ...differing(present, others)];
}
