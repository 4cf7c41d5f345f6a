/** Media queries are evaluated for a desktop screen of this size, in pixels. */
const SCREEN = { width: 1280, height: 800 } as const;
const PIXELS_PER_EM = 16;
const KEYWORDS: Record<string, string> = {
  orientation: 'landscape',
  hover: 'hover',
  'any-hover': 'hover',
  pointer: 'fine',
  scripting: 'enabled',
};
const LENGTH = String.raw`([\d.]+)(px|r?em)?`;
const BOUND = new RegExp(`^(min|max)-(?:device-)?(width|height):${LENGTH}$`);
const RANGE = new RegExp(`^(?:${LENGTH}([<>]=?))?(width|height)(?:([<>]=?)${LENGTH})?$`);

/** Whether a list of media queries holds. A feature that is not known here does not. */
export function holdsOnDesktop(queries: string): boolean {
  return queries.toLowerCase().split(',').some(holds);
}

function holds(query: string): boolean {
  const [, prefix, rest = ''] = /^\s*(not\s|only\s)?(.*)$/s.exec(query) ?? [];
  const isMet = rest.split(/\bor\b/).some((choice) => choice.split(/\band\b/).every(meets));
  return isMet !== (prefix?.trim() === 'not');
}

function meets(condition: string): boolean {
  const feature = condition.replace(/[\s()]/g, '');
  if (feature === '' || feature === 'all' || feature === 'screen') return true;
  const [, end, side, size, unit] = BOUND.exec(feature) ?? [];
  if (side) return compare(SCREEN[side as keyof typeof SCREEN], end === 'min' ? '>=' : '<=', pixels(size, unit));
  const [, low, lowUnit, lowSign, dimension, highSign, high, highUnit] = RANGE.exec(feature) ?? [];
  if (dimension) {
    const own = SCREEN[dimension as keyof typeof SCREEN];
    return (
      (!lowSign || compare(pixels(low, lowUnit), lowSign, own)) &&
      (!highSign || compare(own, highSign, pixels(high, highUnit)))
    );
  }
  const [name = '', value] = feature.split(':');
  return value !== undefined && KEYWORDS[name] === value;
}

function pixels(size: string | undefined, unit: string | undefined): number {
  return Number(size) * (unit?.endsWith('em') ? PIXELS_PER_EM : 1);
}

function compare(left: number, sign: string, right: number): boolean {
  return left === right ? sign.endsWith('=') : left < right === sign.startsWith('<');
}
