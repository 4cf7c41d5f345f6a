import type { EventName, Webhook } from '../../config/notifications.js';
import { type Counts, increment } from '../../output/counts.js';
import { TopList } from '../top-list.js';
import { absolutePercentOf, type NotifiedEvent } from './events.js';

const MOST_EVENTS = { json: 200, slack: 25 };
/** Long URLs and large `userData` must not push a post past what receivers take, which is often 1 MB. */
const MOST_EVENT_BYTES = 500_000;

const KINDS_BY_URGENCY: EventName[] = [
  'alert',
  'undercut',
  'price-drop',
  'price-rise',
  'sold-out',
  'back-in-stock',
  'removed',
  'new',
];

/** The events of one run that one webhook wants: all of them counted, and the largest of each kind kept. */
export class Digest {
  private readonly tally: Counts<EventName> = {};
  private readonly kept: Map<EventName, TopList<NotifiedEvent>>;

  constructor(readonly webhook: Webhook) {
    const largestFirst = (a: NotifiedEvent, b: NotifiedEvent): number =>
      (absolutePercentOf(b) ?? 0) - (absolutePercentOf(a) ?? 0);
    const wanted = KINDS_BY_URGENCY.filter((kind) => webhook.on.includes(kind));
    this.kept = new Map(wanted.map((kind) => [kind, new TopList(MOST_EVENTS[webhook.format], largestFirst)]));
  }

  add(event: NotifiedEvent): void {
    const kept = this.kept.get(event.event);
    if (!kept || (absolutePercentOf(event) ?? Infinity) < this.webhook.minChangePercent) return;
    increment(this.tally, event.event);
    kept.add(event);
  }

  /** Most urgent first. */
  get counts(): Counts<EventName> {
    return Object.fromEntries(KINDS_BY_URGENCY.flatMap((kind) => (this.tally[kind] ? [[kind, this.tally[kind]]] : [])));
  }

  get total(): number {
    return Object.values(this.tally).reduce((sum, count) => sum + count, 0);
  }

  /** Each kind of event gets a share of the post, so that a thousand new products do not crowd out one price cut. */
  events(): NotifiedEvent[] {
    const inTurns = [...this.kept.values()]
      .flatMap((list) => list.sorted().map((event, turn) => ({ event, turn })))
      .sort((a, b) => a.turn - b.turn);
    const chosen: NotifiedEvent[] = [];
    let bytes = 0;
    for (const { event } of inTurns) {
      const size = Buffer.byteLength(JSON.stringify(event));
      if (bytes + size > MOST_EVENT_BYTES) continue;
      bytes += size;
      if (chosen.push(event) === MOST_EVENTS[this.webhook.format]) break;
    }
    return chosen.sort((a, b) => KINDS_BY_URGENCY.indexOf(a.event) - KINDS_BY_URGENCY.indexOf(b.event));
  }
}
