import { nameOf, shapeOf, slugOf } from './url-forms.js';

const REPEATS_TO_TRUST = 3;
/** Each try goes over all the products so far. */
const MOST_TRIES_TO_IGNORE = 20;

/**
 * Learns which of a shop's URL shapes only repeat a product under another address, such as a category-prefixed path
 * or an unknown tracking parameter, so that they need no request.
 */
export class Aliases {
  private readonly urlById = new Map<string, string>();
  private slugs = new Set<string>();
  /** Parameters that made no difference to a product. */
  private idleParameters = new Set<string>();
  private tries = 0;
  private readonly repeatsByShape = new Map<string, number>();
  /** Two products share a slug on this shop, so a slug proves nothing. */
  isDisproved = false;

  learnProduct(url: URL, id: string, canonical: URL | null): void {
    if (this.urlById.has(id)) return;
    const slug = slugOf(url, this.idleParameters);
    if (this.slugs.has(slug)) this.isDisproved = true;
    this.slugs.add(slug);
    this.urlById.set(id, url.href);
    if (canonical && canonical.href !== url.href) this.learnSame(url, canonical);
  }

  learnRepeat(url: URL, id: string): void {
    const original = this.urlById.get(id);
    if (original) this.learnSame(url, new URL(original));
  }

  /** Whether the URL has the slug of a product that is stored. */
  hasSlugOf(url: URL): boolean {
    return !this.isDisproved && this.slugs.has(slugOf(url, this.idleParameters));
  }

  isRepeat(url: URL, shape: string): boolean {
    return (this.repeatsByShape.get(shape) ?? 0) >= REPEATS_TO_TRUST && this.hasSlugOf(url);
  }

  private learnSame(url: URL, other: URL): void {
    if (nameOf(url) !== nameOf(other)) return;
    const differing = [...url.searchParams.keys(), ...other.searchParams.keys()].filter(
      (name) => url.searchParams.get(name) !== other.searchParams.get(name) && !this.idleParameters.has(name),
    );
    if (differing.length > 0 && !this.ignore(differing)) return;
    const shape = shapeOf(url);
    this.repeatsByShape.set(shape, (this.repeatsByShape.get(shape) ?? 0) + 1);
  }

  /** Refuses parameters that tell two known products apart. */
  private ignore(names: string[]): boolean {
    if (this.isDisproved || ++this.tries > MOST_TRIES_TO_IGNORE) return false;
    const idle = new Set([...this.idleParameters, ...names]);
    const slugs = new Set([...this.urlById.values()].map((url) => slugOf(new URL(url), idle)));
    if (slugs.size < this.slugs.size) return false;
    [this.idleParameters, this.slugs] = [idle, slugs];
    return true;
  }
}
