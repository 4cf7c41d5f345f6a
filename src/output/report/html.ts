/** Markup that is safe to put in a page. Only `html` makes it, so all other text gets escaped. */
class Markup {
  constructor(readonly text: string) {}
}

export type { Markup };

type Content = Markup | string | number | false | null | undefined | Content[];

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

export function html(template: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(template.reduce((text, part, index) => text + render(contents[index - 1]) + part));
}

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(render).join('');
  if (content === false || content === null || content === undefined) return '';
  return String(content).replace(/[&<>"']/g, (character) => ESCAPES[character] ?? '');
}

/** A link to a shop's page. Any other kind of address stays text. */
export function pageLink(url: string, text: string | null): Markup {
  const label = html`<bdi>${text || url}</bdi>`;
  return /^https?:\/\//i.test(url)
    ? html`<a href="${url}" target="_blank" rel="noopener noreferrer">${label}</a>`
    : label;
}

/** The tail of a long list. */
export function foldedAway(items: Markup[]): Markup | null {
  if (items.length === 0) return null;
  return html`<details class="more"><summary>${number(items.length)} more</summary>${items}</details>`;
}

export function number(count: number): string {
  return count.toLocaleString('en');
}

/** `2026-03-04 06:00 UTC`, or only the day. */
export function moment(isoTime: string, precision: 'day' | 'minute' = 'minute'): string {
  return precision === 'day' ? isoTime.slice(0, 10) : `${isoTime.slice(0, 16).replace('T', ' ')} UTC`;
}
