import { load } from 'cheerio/slim';
import { quote } from './input-error.js';
import type { Checked } from './schema-parts.js';

export interface SelectorRule {
  css: string;
  attribute: string | null;
}

/** Splits `css@attr`. An `@` inside brackets, as in `[href*="@"]`, belongs to the selector. */
export function parseSelectorRule(rule: string): SelectorRule {
  const match = /^(.*[^\\])@([\w:.-]+)\s*$/s.exec(rule);
  return match?.[1] && match[2]
    ? { css: match[1].trim(), attribute: match[2].toLowerCase() }
    : { css: rule.trim(), attribute: null };
}

export function checkSelectorRule(rule: string): Checked {
  const checked = checkCssSelector(parseSelectorRule(rule).css);
  return 'problem' in checked ? checked : { value: rule.trim() };
}

export function checkCssSelector(text: string): Checked {
  const css = text.trim();
  const fault = faultOf(css);
  return fault ? { problem: `${quote(css)} is not a valid CSS selector. ${fault}` } : { value: css };
}

function faultOf(css: string): string | undefined {
  if (css === '') return 'It is empty.';
  if (/^\(?\.?\//.test(css)) return 'XPath is not supported.';
  if (/::(?:text|attr)\b/.test(css)) return 'Text is read by default; write "css@name" to read an attribute.';
  if (css.startsWith('<')) return 'Give a selector such as "span.price", not HTML.';
  if (/(?<!\\)[>+~]$/.test(css)) return 'It ends in a combinator.';
  try {
    load('<p></p>').root().find(css);
    return undefined;
  } catch (error) {
    return `${(error as Error).message.trim()}.`;
  }
}
