import type { EventName } from '../../config/notifications.js';
import type { Offer } from '../../model/change.js';
import { type Counts, countOf } from '../../output/counts.js';
import type { NotifiedEvent } from './events.js';

/** The body of a `json` post. */
export interface DigestPost {
  /** The same on every attempt. */
  id: string;
  runId: string;
  catalogueName: string | null;
  /** Of all events, those left out included. */
  counts: Counts<EventName>;
  omitted: number;
  events: NotifiedEvent[];
}

const LONGEST_NAME = 100;
const LONGEST_MESSAGE = 300;
const LONGEST_LINK = 600;

const HEADINGS: Record<EventName, string> = {
  alert: 'Alerts',
  undercut: 'Undercut',
  'price-drop': 'Price drops',
  'price-rise': 'Price rises',
  'sold-out': 'Sold out',
  'back-in-stock': 'Back in stock',
  removed: 'Removed',
  new: 'New',
};

/** Slack reads `<…>` as a mention or a link. The look-alikes stand in for what it reads as formatting or `@channel`. */
const REPLACEMENTS: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '@': '＠',
  '#': '＃',
  '|': '∣',
  '*': '∗',
  _: 'ˍ',
  '~': '∼',
  '`': 'ˋ',
};
const ZERO_WIDTH_SPACE = '\u200b';

/** The body of a post to a Slack incoming webhook. */
export function slackMessage({ id, runId, catalogueName, counts, omitted, events }: DigestPost): object {
  const sections = Object.entries(counts).flatMap(([kind, count]) => [
    `*${HEADINGS[kind as EventName]}* (${count.toLocaleString('en')})`,
    ...events.filter(({ event }) => event === kind).map((event) => `• ${describeEvent(event)}`),
  ]);
  const lines = [
    `*shelfvote${catalogueName ? `: ${catalogueName}` : ''}*`,
    ...sections,
    ...(omitted > 0 ? [`…and ${countOf(omitted, 'more event')}, in the run's report.`] : []),
    `Run ${escapeText(runId)}, post ${id}`,
  ];
  return { text: lines.join('\n'), link_names: false, unfurl_links: false, unfurl_media: false };
}

function describeEvent(event: NotifiedEvent): string {
  if (event.event === 'alert') return `${shopLink(event.host)}: ${escapeText(event.message, LONGEST_MESSAGE)}`;
  const product = `${escapeText(event.name ?? event.sku ?? 'A product')} at ${shopLink(event.host, event.url)}`;
  const percent = event.percent === null ? '' : ` (${event.percent > 0 ? '+' : ''}${event.percent}%)`;
  if (event.event === 'undercut') {
    return `${product}: ${formatOffer({ ...event, price: event.rivalPrice })} against our ${formatOffer(event)}${percent}`;
  }
  const { change, before, after } = event;
  if (change === 'price') return `${product}: ${formatOffer(before)} → ${formatOffer(after)}${percent}`;
  return after?.price ? `${product}: ${formatOffer(after)}` : product;
}

function formatOffer(offer: Pick<Offer, 'price' | 'currency'> | null): string {
  return `${offer?.price ?? '?'} ${offer?.currency ?? ''}`.trim();
}

/** The host's name, linked to the address only if that is on the host, since a page may give any URL as a variant's. */
function shopLink(host: string, address?: string): string {
  const url = address ? URL.parse(address) : null;
  const isOwn = url?.host === host && /^https?:$/.test(url.protocol) && url.href.length <= LONGEST_LINK;
  if (!url || !isOwn) return escapeText(host);
  const target = (url.origin + url.pathname + url.search).replace(/[<>|]/g, encodeURIComponent);
  return `<${target.replaceAll('&', '&amp;')}|${host.replace(/[^\w.:[\]-]/g, '')}>`;
}

/** Page text on one line, with no mention, link or formatting. Slack links whatever looks like an address. */
function escapeText(text: string, longest = LONGEST_NAME): string {
  const characters = [...text.replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ').trim()];
  return (characters.length > longest ? `${characters.slice(0, longest).join('')}…` : characters.join(''))
    .replace(/[&<>@#|*_~`]/g, (sign) => REPLACEMENTS[sign] ?? '')
    .replace(/\.(?=\p{L})|:(?=\S)/gu, `$&${ZERO_WIDTH_SPACE}`);
}
