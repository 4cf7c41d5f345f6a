import type { Atrule, CssNode, Declaration, Rule } from 'css-tree';
import generate from 'css-tree/generator';
import parse from 'css-tree/parser';
import parseSelectors from 'css-tree/selector-parser';
import type { StyleRule, StyleSheet } from '../../model/shop-profile.js';
import { holdsOnDesktop } from './media-query.js';
import { narrowStyleSheet } from './narrow-style-sheet.js';

const MOST_RULES = 5_000;
const LONGEST_SELECTOR = 200;
const LONGEST_SELECTOR_LIST = 50_000;
const DEEPEST_NESTING = 8;
const WEIGHT = { important: 1_000_000, id: 10_000, class: 100, type: 1 } as const;
/**
 * The pseudo-classes that depend on the markup alone. Others, such as `:hover` and `:checked`, change with what the
 * shopper does.
 */
const STRUCTURAL = /^(not|is|where|root|empty|(first|last|only|nth|nth-last)-(child|of-type))$/;
/** Classes such as `.js` and `.is-loaded`, which scripts add once they have run. */
const AFTER_SCRIPTS = /\.(js|[\w-]*(loaded|ready|initiali[sz]ed|hydrated|mounted))(?![\w-])/gi;
const BEFORE_SCRIPTS = /no-?js|cloak|[.-](loading|skeleton|preload)(?![\w-])/i;
const PROPERTY_READ = /display|visibility|text-decoration/i;

/** A quick test of a list of selectors, which may refuse it only if none of them could match. */
export type SelectorFilter = (selectors: string) => boolean;

/** Keeps only the rules that strike out or hide text. A broken rule is skipped, as in a browser. */
export function parseStyleSheet(css: string, url: URL, mayApply: SelectorFilter = () => true): StyleSheet {
  const sheet: StyleSheet = { rules: [], imports: [] };
  const visit = (nodes: Iterable<CssNode>, depth: number): void => {
    for (const node of nodes) {
      if (node.type === 'Rule' && sheet.rules.length < MOST_RULES)
        sheet.rules.push(...rulesOf(node).slice(0, MOST_RULES));
      if (node.type !== 'Atrule') continue;
      const name = node.name.toLowerCase();
      if (name === 'import') sheet.imports.push(...importOf(node, url));
      else if (node.block && depth < DEEPEST_NESTING && isInForce(name, preludeOf(node)))
        visit(node.block.children, depth + 1);
    }
  };
  const narrowed = narrowStyleSheet(
    css,
    (selectors, declarations) =>
      PROPERTY_READ.test(declarations) &&
      selectors.length <= LONGEST_SELECTOR_LIST &&
      mayApply(selectors.replace(AFTER_SCRIPTS, '')),
  );
  const root = parse(narrowed, { parseValue: false, parseRulePrelude: false, parseAtrulePrelude: false });
  if (root.type === 'StyleSheet') visit(root.children, 0);
  // The strings are slices, which would keep the whole sheet in memory.
  return structuredClone(sheet);
}

function preludeOf({ prelude }: Atrule | Rule): string {
  return prelude?.type === 'Raw' ? prelude.value.trim() : '';
}

function isInForce(atRule: string, prelude: string): boolean {
  if (atRule === 'media') return holdsOnDesktop(prelude);
  return atRule === 'layer' || (atRule === 'supports' && !/^not\b/i.test(prelude));
}

function importOf(node: Atrule, base: URL): string[] {
  const [, address = '', media = ''] = /^(?:url\(\s*)?["']?([^"')\s]+)["']?\s*\)?(.*)$/is.exec(preludeOf(node)) ?? [];
  const url = address ? URL.parse(address, base) : null;
  return url && holdsOnDesktop(media.replace(/layer(\([^)]*\))?/, '')) ? [url.href] : [];
}

function rulesOf(rule: Rule): StyleRule[] {
  const effects = rule.block.children.toArray().flatMap((node) => {
    const effect = node.type === 'Declaration' && effectOf(node);
    return effect ? { effect, bonus: node.important ? WEIGHT.important : 0 } : [];
  });
  // Narrowing keeps a rule that follows a statement or holds other rules, however long its selectors are.
  if (effects.length === 0 || preludeOf(rule).length > LONGEST_SELECTOR_LIST) return [];
  return selectorsOf(preludeOf(rule)).flatMap(({ selector, weight }) =>
    effects.flatMap(({ effect, bonus }) => {
      if (effect === 'hide' && BEFORE_SCRIPTS.test(selector)) return [];
      // What a script is about to reveal counts as shown.
      const afterScripts = effect === 'show' ? withoutScriptClasses(selector) : selector;
      return /[.#[]/.test(afterScripts) ? { selector: afterScripts, effect, weight: weight + bonus } : [];
    }),
  );
}

function withoutScriptClasses(selector: string): string {
  if (selector.includes('(')) return selector;
  return selector.replace(AFTER_SCRIPTS, (_, _name, _word, at: number) =>
    /^$|[\s>+~]/.test(selector.charAt(at - 1)) ? '*' : '',
  );
}

function effectOf({ property, value }: Declaration): StyleRule['effect'] | undefined {
  if (value.type !== 'Raw') return undefined;
  const text = value.value.trim().toLowerCase();
  switch (property.toLowerCase()) {
    case 'text-decoration':
    case 'text-decoration-line':
      return text.includes('line-through') ? 'strike' : 'plain';
    case 'display':
      return text === 'none' ? 'hide' : 'show';
    case 'visibility':
      return text === 'hidden' ? 'hide' : text === 'visible' ? 'show' : undefined;
    default:
      return undefined;
  }
}

/** The selectors of a list that the markup alone decides, each with its specificity. */
function selectorsOf(list: string): { selector: string; weight: number }[] {
  let parsed: CssNode;
  try {
    // Selectors use a separate css-tree parser, because each call clears buffers as large as the largest input that its
    // parser has seen.
    parsed = parseSelectors(list, { context: 'selectorList' });
  } catch {
    return [];
  }
  if (parsed.type !== 'SelectorList') return [];
  return parsed.children.toArray().flatMap((node) => {
    const selector = generate(node);
    const pseudos = [...selector.matchAll(/(?<!\\):(:?[\w-]+)/g)];
    const isStatic = pseudos.every(([, name]) => STRUCTURAL.test(name as string));
    if (node.type !== 'Selector' || !isStatic || selector.length > LONGEST_SELECTOR) return [];
    return { selector, weight: node.children.reduce((sum, part) => sum + specificityOf(part), 0) };
  });
}

function specificityOf(part: CssNode): number {
  if (part.type === 'IdSelector') return WEIGHT.id;
  if (part.type === 'TypeSelector') return part.name === '*' ? 0 : WEIGHT.type;
  if (part.type === 'PseudoClassSelector' && part.name === 'where') return 0;
  return part.type === 'Combinator' ? 0 : WEIGHT.class;
}
