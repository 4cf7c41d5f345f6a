import { decodeHTML, decodeHTMLStrict } from 'entities';

const UNTIDY = /[^\S ]| {2}|^ | $|[\0-\b\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]/;
/** Soft hyphens, zero-width spaces and direction marks. Joiners stay, since Persian and emoji need them. */
const INVISIBLE = /[\0-\b\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]/g;
const NOT_ASCII = /[\u0080-\uffff]/;
const TAG = /<(?:\/?([a-z][a-z\d:-]{0,30})(?:[\s/][^<>]*)?|[!?][^<>]*)>/gi;
const INLINE_TAG = /^(?:a|abbr|b|bdi|em|font|i|mark|small|span|strong|sub|sup|u|wbr)$/i;
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const UNSPACED_RUN = /([\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}]+)/u;

/** What templates print for a missing value. "None" and "Unknown" are real titles too, but far more rarely. */
const PLACEHOLDER_WORD =
  /^(?:null|nil|none|undefined|nan|false|true|array|n\/a|n\.a\.?|na|n\/d|n\/v|k\. ?a\.|tb[acd]|todo|unknown|unspecified|default(?: title)?|not (?:available|applicable|specified|set|provided)|does ?n[o']t apply|no (?:brand|name|sku|value|description|image)|nicht zutreffend|non applicable|no aplica|não se aplica|н\/д|\[object \w+\]|x{3,})$/i;
const TEMPLATE = /\{\{|\{%|<%|\$\{|^\{[\w.$]+\}$|^\[\[.*\]\]$|^%%?[a-z_.]+%%?$|^__[a-z_]+__$|^lorem ipsum/i;
const LONGEST_PLACEHOLDER = 120;

export function collapseSpace(text: string): string {
  return UNTIDY.test(text) ? text.replace(INVISIBLE, '').replace(/\s+/g, ' ').trim() : text;
}

/** Text without tags and entities. Shops escape markup once or twice before they put it in JSON. */
export function plainText(text: string): string {
  let plain = withoutTags(text);
  if (plain.includes('&')) plain = withoutTags(decodeEntities(plain));
  if (plain.includes('&')) plain = withoutTags(decodeHTMLStrict(plain));
  return collapseSpace(plain);
}

/** `&nbsp` often lacks its semicolon, but the `&not` of "Pens&notes" is no entity. */
function decodeEntities(text: string): string {
  return text.replace(/&(?:#x?[\da-f]{1,7};?|[a-z][a-z\d]{1,31};|nbsp)/gi, (entity) =>
    entity[1] !== '#' && entity.endsWith(';') ? decodeHTMLStrict(entity) : decodeHTML(entity),
  );
}

function withoutTags(text: string): string {
  if (!text.includes('<')) return text;
  return text
    .replace(/<!\[CDATA\[|\]\]>/g, '')
    .replace(/<(script|style)\b[\s\S]*?(?:<\/\1>|$)|<!--[\s\S]*?(?:-->|$)/gi, ' ')
    .replace(TAG, (_tag, name?: string) => (name && INLINE_TAG.test(name) ? '' : ' '));
}

/** Whether the text stands for a missing value: a word such as `null`, an unfilled template, or punctuation. */
export function isPlaceholder(text: string): boolean {
  if (text.length > LONGEST_PLACEHOLDER) return false;
  const trimmed = text.trim();
  return /^[\s\-–—_.,?*#/:|]*$/.test(trimmed) || PLACEHOLDER_WORD.test(trimmed) || TEMPLATE.test(trimmed);
}

/** Letters and digits only, without case or accents. */
export function comparableText(text: string): string {
  return NOT_ASCII.test(text)
    ? foldLetters(text).replace(/[^\p{L}\p{M}\p{N}]+/gu, '')
    : text.toLowerCase().replace(/[^a-z\d]+/g, '');
}

/** Words without case or accents, as a slug spells them. Scripts without spaces give pairs of characters. */
export function wordsOf(text: string): string[] {
  if (!NOT_ASCII.test(text)) return text.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const folded = foldLetters(text);
  if (!UNSPACED_RUN.test(folded)) return folded.match(WORD) ?? [];
  return folded
    .split(UNSPACED_RUN)
    .flatMap((part, index) => (index % 2 === 1 ? pairsOf(part) : (part.match(WORD) ?? [])));
}

function pairsOf(run: string): string[] {
  return run.length < 2 ? [run] : Array.from({ length: run.length - 1 }, (_, at) => run.slice(at, at + 2));
}

/** Letters that Unicode does not decompose, and letters that writers use for one another. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
  ی: 'ي',
  ى: 'ي',
  ک: 'ك',
  ة: 'ه',
};

/** Lower case, without Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel marks, or ™. */
export function foldLetters(text: string): string {
  return text
    .replace(/[™℠]/g, '')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[\u05b0-\u05bd]|[\u064b-\u0655]|[\u0640\u00ad]/g, '')
    .replace(/[ßæœøłđıςیىکة]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize('NFC');
}
