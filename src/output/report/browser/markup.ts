// The modules in this folder run twice: in Node, for the rows that a reader without scripts sees, and in the report.
// ../script.ts copies the source of each `IN_BROWSER` entry into the page, so code here may use only such entries,
// and reaches those of another module through a constant of the same name.

/** Markup that is safe to put in a page. Only `html` makes it, so all other text gets escaped. */
class Markup {
  constructor(readonly text: string) {}
}

export type { Markup };

type Content = Markup | string | number | false | null | undefined | Content[];

export function html(template: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(template.reduce((text, part, index) => text + render(contents[index - 1]) + part));
}

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(render).join('');
  if (content === false || content === null || content === undefined) return '';
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A link to a shop's page. Any other kind of address stays text. */
export function pageLink(url: string, text: string | null): Markup {
  const label = html`<bdi>${text || url}</bdi>`;
  return /^https?:\/\//i.test(url)
    ? html`<a href="${url}" target="_blank" rel="noopener noreferrer">${label}</a>`
    : label;
}

export function number(count: number): string {
  return count.toLocaleString('en');
}

export function money(price: string | null, currency: string | null): string {
  return price === null ? '–' : `${price} ${currency ?? ''}`.trim();
}

/** `OutOfStock` as "Out of stock". */
export function stockWords(availability: string | null): string {
  return availability?.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`) ?? 'Unknown';
}

/** A percentage without its sign. Small moves keep a decimal, so that none reads as 0%. */
export function percentWords(percent: number): string {
  const size = Math.abs(percent);
  return size > 0 && size < 0.1 ? '<0.1%' : `${Number(size.toFixed(size < 10 ? 1 : 0))}%`;
}

/** `2026-03-04 06:00 UTC`, or only the day. */
export function moment(isoTime: string, precision: 'day' | 'minute' = 'minute'): string {
  return precision === 'day' ? isoTime.slice(0, 10) : `${isoTime.slice(0, 16).replace('T', ' ')} UTC`;
}

/** The button that opens a row's details below it. */
export function opener(label: string, of: string, picture: Markup | null = null): Markup {
  return html`<button type="button" class="opener" aria-expanded="false" aria-label="${label}: ${of}">${picture}<span>${label}</span></button>`;
}

export const IN_BROWSER = { Markup, html, render, pageLink, number, money, stockWords, percentWords, moment, opener };
