import { withAsciiDigits } from './characters.js';
import { isPlaceholder, plainText } from './text.js';
import { findWording } from './wording.js';

const LONGEST_IDENTIFIER = 100;
const GTIN_LABEL = /^(?:urn:)?(?:gtin|ean|upc|isbn|jan)(?:[-_ ]?(?:8|1[0234]|a)(?=[\s:=]))?/i;
const FURTHER_GTINS = /(\d{12,14}) \d{12}.*/;
const LABEL_TOPICS = ['skuLabel', 'mpnLabel', 'gtinLabel'] as const;
const GTIN_LENGTHS = [8, 11, 12, 13, 14];
const ISBN_10_LENGTH = 10;
export const LONGEST_GTIN = 14;
const GTIN_8_PADDING = 6;
const ISBN_MODULUS = 11;
/** With its label and markup, an identifier may be this many times longer. */
const LABELLED_LENGTH_FACTOR = 3;

/** A GTIN with a valid check digit: 13 digits, except a true GTIN-8 or GTIN-14. A label before it is dropped. */
export function parseGtin(text: string): string | null {
  if (text.length > LONGEST_IDENTIFIER) return null;
  const written = withAsciiDigits(plainText(text));
  const code = /^\D*?(\d(?:[ \-‐–]?\d){6,13}(?:[ -]?X)?)(?:$|\s?[,;|/(]|\s\D)/i.exec(
    written.replace(GTIN_LABEL, ' ').replace(FURTHER_GTINS, '$1'),
  );
  // Letters that touch the digits make it some other code.
  if (!code?.[1] || /[a-z][-_]?\d/i.test(code[0])) return null;
  const digits = code[1].replace(/[^\dX]/gi, '');
  if (digits.length === ISBN_10_LENGTH) return /isbn/i.test(written) ? convertIsbn(digits) : null;
  // Eleven digits are a UPC that lost its leading zero as a JSON number.
  if (!GTIN_LENGTHS.includes(digits.length) || /\D/.test(digits) || isFiller(digits)) return null;
  if (checkDigit(digits.slice(0, -1)) !== digits.at(-1)) return null;
  const padded = digits.padStart(LONGEST_GTIN, '0');
  if (padded.startsWith('000000')) return padded.slice(GTIN_8_PADDING);
  return padded[0] === '0' ? padded.slice(1) : padded;
}

function checkDigit(body: string): string {
  const sum = [...body].reverse().reduce((total, digit, index) => total + Number(digit) * (index % 2 ? 1 : 3), 0);
  return String((10 - (sum % 10)) % 10);
}

function convertIsbn(isbn: string): string | null {
  const sum = [...isbn].reduce((total, digit, index) => total + (/x/i.test(digit) ? 10 : +digit) * (10 - index), 0);
  const body = `978${isbn.slice(0, 9)}`;
  return sum % ISBN_MODULUS === 0 && !isFiller(isbn) ? body + checkDigit(body) : null;
}

/** Whether the digits are a dummy such as 0000000000000 or 1234567890128, typed in to fill a required field. */
function isFiller(digits: string): boolean {
  return /^0*(?:(\d)\1*|1234567(?:8|89|890|8901|89012)?)\d$/.test(digits);
}

/** A SKU, part number or product id as the shop writes it, without a label such as "Art.-Nr.:". */
export function parseIdentifier(text: string): string | null {
  if (text.length > LONGEST_IDENTIFIER * LABELLED_LENGTH_FACTOR) return null;
  const id = withoutLabel(plainText(text));
  const isUsable = id.length <= LONGEST_IDENTIFIER && !isPlaceholder(id) && !/^(?:0+|-1)$|^https?:\/\//.test(id);
  return isUsable ? id : null;
}

/** "SKU-12" and "REF100" are whole identifiers, so a label needs a colon, a hash or a space after it. */
function withoutLabel(text: string): string {
  if (!/[\s:：#]/.test(text)) return text;
  for (const topic of LABEL_TOPICS) {
    const label = findWording(text, topic);
    if (label?.start !== 0) continue;
    const rest = text.slice(text[label.end - 1] === '#' ? label.end - 1 : label.end);
    const gap =
      /^\.?\s?[:：#][\s:#]*|^\.\s/.exec(rest) ?? (/^sku$/i.test(text.slice(0, label.end)) ? /^\s/.exec(rest) : null);
    if (gap) return rest.slice(gap[0].length);
  }
  return text;
}
