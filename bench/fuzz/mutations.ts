import type { Random } from './random.js';

export const PRICE_PIECES = [
  ..."0 1 9 00 99 250 1299 . , ' - ,- :- / % € $ £ ¥ ¢ p kr zł R Rs. KD USD EUR 円 万 ٣ ٫ ٬ ５ ⁹⁹ 𞥑 e E+9 x from".split(
    ' ',
  ),
  ...[' ', ' ', '\u00a0', '\u200f', '\ud800', '\0', '\n', 'not ', 'in stock', 'SKU:', 'tel ', '+44', '@', '&#', '<b>'],
];

const SYNTAX_PIECES = [
  ...'{ } [ ] " \' ` \\ \\" \\u , : ; ( ) // /* */ <!-- --> <![CDATA[ ]]> &quot; &#0; &#xd800; % %zz %E0 # ? = < > </ />'.split(
    ' ',
  ),
  ...'<script> </script> <style> <svg> <template> <select> <option> <table> <h1> </div> <del> <sup> <form> <base'.split(
    ' ',
  ),
  ...[
    'null',
    'undefined',
    '1e999',
    '-1',
    '__proto__',
    'constructor',
    'toString',
    ' hidden ',
    ' itemscope ',
    '\r',
    '\ufeff',
  ],
  ...PRICE_PIECES,
];

const ODD_TEXTS = [
  ...'__proto__ constructor toString length 0 -1 1e999 0.0000001 12.3.4 999999999999999999999 NaN $1 $0:a # #n0 % // http:// https://[ javascript:1 ?%= und-ZZZZZ zz-1'.split(
    ' ',
  ),
  ...[
    '',
    ' ',
    '\ud800',
    'Product',
    'Offer',
    'ProductGroup',
    'AggregateOffer',
    'offers',
    'price',
    'EUR',
    'x'.repeat(3000),
  ],
];

const ODD_JSON = [
  ...'null true false 0 -1 0.5 -0 1e21 1e308 1e-9 5e-324 4294967296 [] {} [[]] [null] [{}] [1,"a",{}]'.split(' '),
  ...[
    '{"toString":1,"valueOf":1}',
    '{"__proto__":{"polluted":true}}',
    '{"@id":"#n0"}',
    '{"@value":{}}',
    '{"length":1e9}',
  ],
  ...ODD_TEXTS.map((text) => JSON.stringify(text)),
];

const ATTRIBUTES =
  'itemscope itemprop itemtype itemref itemid id typeof property vocab prefix resource about rel content href src srcset class style lang name value for selected disabled data-price data-product'.split(
    ' ',
  );

/** Cuts, repeats, inserts and splices, as broken templates and cut-off downloads do. */
export function mutateText(text: string, random: Random, others: readonly string[]): string {
  const start = random.below(text.length + 1);
  const end = start + random.below(random.oneIn(4) ? 400 : 12);
  const [head, middle, tail] = [text.slice(0, start), text.slice(start, end), text.slice(end)];
  const other = random.pick(others);
  return random.pick([
    () => head + tail,
    () => head + random.pick(SYNTAX_PIECES) + middle + tail,
    () => head + random.pick(SYNTAX_PIECES) + tail,
    () => head + (random.oneIn(8) ? random.pick(SYNTAX_PIECES).repeat(random.below(3000)) : middle.repeat(3)) + tail,
    () => head + middle.toUpperCase() + tail,
    () => head + other.slice(random.below(other.length)).slice(0, 1500) + middle + tail,
    () => (random.oneIn(3) ? head : head + String.fromCharCode(random.below(0x10000)) + tail),
  ])();
}

/** Keeps the JSON valid and gives one value the wrong type or place, which reaches deeper than broken syntax. */
export function mutateJson(json: unknown, random: Random): unknown {
  const root = { json: structuredClone(json) };
  const slots: [holder: Record<string, unknown>, key: string][] = [];
  const holders: object[] = [root];
  for (const holder of holders) {
    for (const [key, value] of Object.entries(holder)) {
      slots.push([holder as Record<string, unknown>, key]);
      if (typeof value === 'object' && value !== null) holders.push(value);
    }
  }
  const [[holder, key], [otherHolder, otherKey]] = [random.pick(slots), random.pick(slots)];
  const [own, other] = [holder[key], structuredClone(otherHolder[otherKey])];
  const odd = () => JSON.parse(random.pick(ODD_JSON));
  const value = random.pick([
    odd,
    odd,
    odd,
    () => other,
    () => [own, other],
    () => undefined,
    () => random.below(30),
  ])();
  const target = random.oneIn(6) && !Array.isArray(holder) ? random.pick([otherKey, '__proto__', '@id']) : key;
  Object.defineProperty(holder, target, { value, enumerable: true, configurable: true, writable: true });
  return root.json ?? null;
}

/** Changes one of the page's JSON texts, in a script or an attribute, or returns the page if it has none. */
export function mutateJsonInPage(html: string, random: Random): string {
  const found = [...html.matchAll(/(?<=[>=('"]\s{0,3})[[{][^<]*[\]}](?=[\s;)'"]{0,4}[<>])/g)];
  if (found.length === 0) return html;
  const { 0: written, index } = random.pick(found);
  try {
    const mutated = JSON.stringify(mutateJson(JSON.parse(written.replaceAll('&quot;', '"')), random));
    const rewritten = written.includes('&quot;') ? mutated.replaceAll('"', '&quot;') : mutated;
    return html.slice(0, index) + rewritten + html.slice(index + written.length);
  } catch {
    // Some seeds are broken on purpose.
    return mutateText(html, random, [written]);
  }
}

/** Gives one element an attribute that the readers look at. The first of a name wins, so it also replaces. */
export function mutateAttribute(html: string, random: Random): string {
  const { 0: opening = '', index = 0 } = random.pick([...html.matchAll(/<[a-z]\w*/g)]) ?? {};
  const ownValues = [...html.matchAll(/="([^"]{0,80})"/g)].map(([, value]) => value);
  const ownNames = [...html.slice(index, html.indexOf('>', index)).matchAll(/([\w-]+)=/g)].map(([, name]) => name);
  const name = random.pick(random.oneIn(2) && ownNames.length > 0 ? ownNames : ATTRIBUTES);
  const at = index + opening.length;
  return `${html.slice(0, at)} ${name}="${random.pick(random.oneIn(2) ? ownValues : ODD_TEXTS)}"${html.slice(at)}`;
}
