import { kindOfParameter, productNumberOf } from '../../identity/parameters.js';
import { hasGenericPath } from '../../identity/same-page.js';
import { productHandleOf, slugOf } from '../../identity/same-product.js';
import { wordsOf } from '../../values/text.js';
import type { CandidateLink } from './link-queue.js';
import type { PageReport } from './report.js';

type Product = NonNullable<PageReport['product']>;

/** How many links must prove to repeat a product before similar links are skipped by their slug alone. */
const REPEATS_TO_TRUST = 3;
/** Each attempt to ignore a parameter recomputes the handles of all known products, so attempts are limited. */
const MOST_TRIES_TO_IGNORE = 20;

/**
 * The products of a site so far, by the handle in their address (`product_id=50`, or the slug). It tells which links
 * only repeat one of them through another category, sort order or tracking parameter, so that they need no request.
 */
export class KnownProducts {
  private readonly byId = new Map<string, { urls: string[]; names: string[] }>();
  private idByHandle = new Map<string, string>();
  /** By the shop's own number, which some of its links give in place of the slug. */
  private readonly idByNumber = new Map<string, string>();
  /** Parameters that made no difference to a product. */
  private ignoredParameters = new Set<string>();
  private tries = 0;
  private readonly repeatsByPattern = new Map<string, number>();
  private repeats = 0;
  /** Set once two products with one name have shared a handle. On such a site no link is skipped by its handle. */
  areHandlesUnreliable = false;

  constructor(private readonly sessionParameters: ReadonlySet<string>) {}

  handleOf(url: URL, ignored: ReadonlySet<string> = this.ignoredParameters): string {
    // A card's links to its colours count as one product, since the product's page says which variants need a request.
    const isNamed = !hasGenericPath(url) || hasProductNumber(url);
    const isChoice = (name: string): boolean => isNamed && kindOfParameter(name) === 'variant';
    return productHandleOf(url, (name) => ignored.has(name) || this.sessionParameters.has(name) || isChoice(name));
  }

  /** `addresses` holds the requested URL first, then the one that it redirected to and the canonical one. */
  addProduct({ id, names, number, hadCard }: Product, addresses: URL[], pattern: string): void {
    if (this.byId.has(id)) return;
    const [url, ...others] = addresses as [URL, ...URL[]];
    const sameHandle = this.byId.get(this.idByHandle.get(this.handleOf(url)) ?? '');
    // If the cards' names told the two products apart, neither would have been skipped as a repeat.
    if (sameHandle && !(hadCard && !names.some((name) => isNamedAs(name, sameHandle.names))))
      this.areHandlesUnreliable = true;
    this.byId.set(id, { urls: addresses.map(({ href }) => href), names });
    for (const address of addresses) this.idByHandle.set(this.handleOf(address), id);
    if (number) this.idByNumber.set(number, id);
    const canonical = others.at(-1);
    if (canonical) this.learnFromRepeat(url, canonical, pattern);
  }

  addDuplicate({ id, names }: Product, url: URL, pattern: string): void {
    const original = this.byId.get(id);
    if (!original) return;
    original.names = [...new Set([...original.names, ...names])];
    this.learnFromRepeat(url, new URL(original.urls[0] as string), pattern);
    if (!this.idByHandle.has(this.handleOf(url))) this.idByHandle.set(this.handleOf(url), id);
  }

  /** Whether the link seems to lead to a product that is stored. */
  has(url: URL, name: string | undefined): boolean {
    if (this.areHandlesUnreliable) return false;
    const ids = [this.idByHandle.get(this.handleOf(url)), name && this.idByNumber.get(productNumberOf(url) ?? '')];
    return ids.some((id) => {
      const known = id ? this.byId.get(id) : undefined;
      return known !== undefined && (!name || known.names.length === 0 || isNamedAs(name, known.names));
    });
  }

  /**
   * Whether the link is surely a repeat, and needs no request: by product number, or by slug once the site has
   * repeated some.
   */
  isRepeat(url: URL, { name, pattern }: CandidateLink): boolean {
    const repeats = name ? this.repeats : (this.repeatsByPattern.get(pattern) ?? 0);
    return (repeats >= REPEATS_TO_TRUST || hasProductNumber(url)) && this.has(url, name);
  }

  /** Learns from two URLs that led to one product. Parameters in which they differ are ignored from now on. */
  private learnFromRepeat(url: URL, other: URL, pattern: string): void {
    if (slugOf(url) !== slugOf(other) && this.handleOf(url) !== this.handleOf(other)) return;
    if (this.handleOf(url) !== this.handleOf(other)) {
      const differing = [...url.searchParams.keys(), ...other.searchParams.keys()].filter(
        (name) => url.searchParams.get(name) !== other.searchParams.get(name) && kindOfParameter(name) !== 'product',
      );
      if (!this.ignore(differing)) return;
    }
    this.repeats++;
    this.repeatsByPattern.set(pattern, (this.repeatsByPattern.get(pattern) ?? 0) + 1);
  }

  /** Starts to ignore these parameters. It returns `false` instead if two known products would then share a handle. */
  private ignore(names: string[]): boolean {
    if (this.areHandlesUnreliable || ++this.tries > MOST_TRIES_TO_IGNORE) return false;
    const ignored = new Set([...this.ignoredParameters, ...names]);
    const idByHandle = new Map<string, string>();
    for (const [id, { urls }] of this.byId)
      for (const url of urls) idByHandle.set(this.handleOf(new URL(url), ignored), id);
    if (new Set(idByHandle.values()).size < new Set(this.idByHandle.values()).size) return false;
    [this.ignoredParameters, this.idByHandle] = [ignored, idByHandle];
    return true;
  }
}

export function hasProductNumber(url: URL): boolean {
  return productNumberOf(url) !== undefined;
}

/** Whether a card's name is one of a product's names. Cards cut long names short. */
function isNamedAs(name: string, names: string[]): boolean {
  const isCut = /(…|\.\.\.?)$/.test(name);
  const words = wordsOf(name).slice(0, isCut ? -1 : undefined);
  return names.some((known) => {
    const knownWords = wordsOf(known);
    return (isCut || knownWords.length === words.length) && words.every((word, at) => word === knownWords[at]);
  });
}
