import type { Element } from 'domhandler';
import { oncePerPage } from '../once-per-page.js';
import type { Page } from '../page.js';
import { endOf, orderOf } from '../tree.js';
import { type Amount, findShownAmounts } from './amounts.js';
import { type Button, findButtons } from './buttons.js';
import { findHeading } from './heading.js';
import { type Piece, type Pieces, readPieces } from './pieces.js';
import { findStruckClasses } from './struck-classes.js';
import { TileFinder } from './tiles.js';
import { Zone, ZoneReader } from './zones.js';

const ELSEWHERE = Zone.frame | Zone.related | Zone.reviews | Zone.breadcrumbs;
/** Text before the heading is seldom about the product, so a step back counts for this many forward. */
const BACKWARD_COST = 2.5;
const MOST_HEADING_REPEATS = 6;
/** Steps added to a distance that is measured from a copy of the heading, such as a sticky bar's. */
const REPEATED_HEADING_COST = 6;

/** The rendered page as a shopper meets it: its heading, its text in order, and the parts that are about other things. */
export class Layout {
  readonly heading: Element | null;
  readonly name: string | null;
  /** From 0 to 1: how well the heading matches the title. */
  readonly titleMatch: number;
  readonly pieces: readonly Piece[];
  readonly amounts: readonly Amount[];
  /** Outside other products' cards, nearest the heading first. */
  readonly buttons: readonly Button[];
  /** The nearest of them that is not hidden. */
  readonly shownButton: Button | undefined;
  readonly tiles: TileFinder;
  /** Where the heading stands among the pieces. Pages repeat it for other screen sizes and sticky bars. */
  private readonly headingPlaces: number[];
  private readonly text: Pieces;
  /**
   * For each piece, how many pieces before it are in the main flow: not hidden, and not in a menu, dialog, review or
   * the like.
   */
  private readonly stepsBefore: Uint32Array;

  constructor(readonly page: Page) {
    const zones = new ZoneReader(findStruckClasses(page), page.styledZones);
    const heading = findHeading(page, zones);
    this.heading = heading?.element ?? null;
    this.name = heading?.text ?? null;
    this.titleMatch = heading?.titleMatch ?? 0;
    this.text = readPieces(page, this.heading, zones);
    this.pieces = this.text.pieces;
    this.stepsBefore = countSteps(this.pieces);
    this.amounts = findShownAmounts(this.pieces, this.heading && this.placeOf(this.heading), {
      locale: page.locale ?? undefined,
    });
    this.tiles = new TileFinder(page, this.heading, this.amounts);
    this.headingPlaces = this.findHeadingPlaces();
    this.buttons = findButtons(page, this.text)
      .filter(({ element }) => !this.tiles.tileOf(element))
      .sort((a, b) => this.distanceFromHeading(a.index) - this.distanceFromHeading(b.index));
    this.shownButton = this.buttons.find(({ isHidden }) => !isHidden);
  }

  zonesOf(element: Element): number {
    return this.text.zones[orderOf(element)] ?? 0;
  }

  /** The outermost elements of a zone. */
  *openersOf(zone: number): Generator<Element> {
    const { zones } = this.text;
    for (let order = 0; order < zones.length; order++) {
      if (!((zones[order] as number) & zone)) continue;
      const element = this.page.elements[order] as Element;
      yield element;
      order = endOf(element);
    }
  }

  /** The index of the first piece of text at or after the element's start. */
  placeOf(element: Element): number {
    return this.text.firstPiece[orderOf(element)] ?? 0;
  }

  /** The index of the first piece of text after the element. */
  placeAfter(element: Element): number {
    const [start, end] = [orderOf(element), endOf(element)];
    let place = Math.max(this.placeOf(element), this.text.firstPiece[end] ?? 0);
    for (let piece = this.pieces[place]; piece; piece = this.pieces[++place]) {
      if (orderOf(piece.element) < start || orderOf(piece.element) > end) break;
    }
    return place;
  }

  isAboutOthers(element: Element): boolean {
    return (this.zonesOf(element) & Zone.related) !== 0 || this.tiles.tileOf(element) !== null;
  }

  /** The number of main-flow pieces between two piece indexes. It is negative when `to` comes first. */
  stepsBetween(from: number, to: number): number {
    return (this.stepsBefore[to] ?? 0) - (this.stepsBefore[from] ?? 0);
  }

  distanceFromHeading(place: number): number {
    let nearest = Infinity;
    for (let repeat = 0; repeat < this.headingPlaces.length; repeat++) {
      const steps = this.stepsBetween(this.headingPlaces[repeat] as number, place);
      nearest = Math.min(
        nearest,
        (steps < 0 ? -steps * BACKWARD_COST : steps) + (repeat > 0 ? REPEATED_HEADING_COST : 0),
      );
    }
    return nearest;
  }

  private findHeadingPlaces(): number[] {
    if (!this.heading) return [];
    const repeats = this.pieces.filter(
      ({ text, zones, control, element }) =>
        text === this.name && !(zones & ELSEWHERE) && !control && element.name !== 'li' && element !== this.heading,
    );
    return [this.placeOf(this.heading), ...repeats.slice(0, MOST_HEADING_REPEATS).map(({ index }) => index)];
  }
}

function countSteps(pieces: readonly Piece[]): Uint32Array {
  const steps = new Uint32Array(pieces.length + 1);
  const outOfFlow = ELSEWHERE | Zone.hidden | Zone.dialog | Zone.option;
  for (const { index, zones, control, text } of pieces) {
    // A row of swatches counts as one step, so that many colours do not push the price far from the heading.
    const isSwatch =
      control?.name === 'label' && pieces[index - 1]?.control?.name === 'label' && !/\d[.,]\d/.test(text);
    steps[index + 1] = (steps[index] as number) + (zones & outOfFlow || isSwatch ? 0 : 1);
  }
  return steps;
}

export const layoutOf = oncePerPage((page) => new Layout(page));
