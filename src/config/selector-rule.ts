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
