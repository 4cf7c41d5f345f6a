import { type Field, FREE_TEXT_FIELDS } from '../model/fields.js';
import { withAsciiDigits } from './characters.js';
import { parseGtin } from './identifiers.js';
import { findWording, hasWording } from './wording.js';

const LONGEST_DOMAIN = 255;
const LONGEST_MAILBOX = 64;
/** How many characters after a number are searched for a unit or the rest of a code. */
const UNIT_REACH = 5;
const FEWEST_INTERNATIONAL_DIGITS = 9;
const UPC_LENGTH = 12;
const LABEL_WORDS = 3;

export interface Screening {
  found: boolean;
  /** The text with each piece of personal data replaced. */
  redacted: string;
}

interface Span {
  start: number;
  end: number;
}

const REDACTED = '[redacted]';

const AT_SIGN = /[@＠]|\s?[[(]at[\])]\s?/gi;
const MAILBOX = /[\p{sc=Latin}\d._%+-]{1,64}$/u;
const DOMAIN = /^(?:[\p{sc=Latin}\d-]{1,63}(?:\.|\s?[[(]dot[\])]\s?)){1,5}([a-z]{2,24})(?![a-z\d])/iu;
/** "logo@2x.png" and "4K@59.94Hz" */
const NOT_A_DOMAIN = /\.(?:png|jpe?g|gif|webp|svg|avif|[kmg]?hz|fps|rpm)$|^[\d.]+\.[a-z]+$/i;

const DIGIT_GROUPS = /(?:\(?\+\s?|\()?\d(?:(?:\s?[-–./]\s?|\s?\(|\)[\s-]?|\s)?\d){6,40}/g;
/** Shapes that only phone numbers have: North American, French, and an area code in brackets. */
const NATIONAL_SHAPE =
  /^(?:(?:1[ .-])?[2-9]\d\d([.-])[2-9]\d\d\1\d{4}|0[1-9]([ .])\d\d(?:\2\d\d){3}|(?:[18] ?)?\((?:0\d{1,4}|[1-9]\d{1,2})\) ?\d{3,5}[ .-]?\d{2,4}(?:[ -]\d\d)?|0[1-9]\d{1,3} \d{3,4} ?\d{3,4}|0[1789]0-\d{4}-\d{4})$/;
const DATE = /^(?:\d{4}([-./])\d\d?\1\d\d?|\d\d?([-./])\d\d?\2\d{4})(?!\d)/;
const CODE_OR_UNIT = /^(?:[-_]?[a-z]|\s(?:[gmt]b|[cm]m|kg|[kmg]?hz|mah|rpm|pcs)\b|\s?[%€])/i;
const LABEL_REACH = 40;
const CODE_LABELS = ['skuLabel', 'mpnLabel', 'gtinLabel'] as const;

/** The one place that decides what is personal data, whichever source supplied the text. */
export function screenPersonalData(field: Field, text: string, { isPerson }: { isPerson?: boolean } = {}): Screening {
  if (field === 'seller' && (isPerson || namesPrivatePerson(text))) return { found: true, redacted: REDACTED };
  if (!FREE_TEXT_FIELDS.has(field)) return { found: false, redacted: text };
  const spans = [...findEmailAddresses(text), ...findPhoneNumbers(withAsciiDigits(text)), ...findReviewers(text)];
  let redacted = '';
  let done = 0;
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start >= done) redacted += text.slice(done, start) + REDACTED;
    done = Math.max(done, end);
  }
  return { found: spans.length > 0, redacted: redacted + text.slice(done) };
}

/** A shop can be named like a person, so it takes a title, a shortened surname or the words "private seller". */
function namesPrivatePerson(seller: string): boolean {
  if (/^(?:Mrs?|Ms|Miss|Herr|Frau|Mme|Mlle|Sra?)\.? \p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+$/u.test(seller)) return true;
  if (/^\p{Lu}\p{Ll}+ \p{Lu}\.$/u.test(seller)) return true;
  const label = findWording(seller, 'privateSeller');
  return label !== null && /\p{L}/u.test(seller.slice(0, label.start) + seller.slice(label.end));
}

function findEmailAddresses(text: string): Span[] {
  return [...text.matchAll(AT_SIGN)].flatMap(({ 0: sign, index }) => {
    const domainStart = index + sign.length;
    const domain = DOMAIN.exec(text.slice(domainStart, domainStart + LONGEST_DOMAIN))?.[0];
    if (!domain || NOT_A_DOMAIN.test(domain)) return [];
    const mailbox = MAILBOX.exec(text.slice(Math.max(0, index - LONGEST_MAILBOX), index))?.[0];
    return mailbox ? [{ start: index - mailbox.length, end: domainStart + domain.length }] : [];
  });
}

/**
 * libphonenumber-js was measured for this and is not used: on the accuracy corpus it took four times as long, and it took
 * dozens of article numbers, EANs and ranges such as "220 - 240" for phone numbers.
 */
function findPhoneNumbers(text: string): Span[] {
  return [...text.matchAll(DIGIT_GROUPS)].flatMap(({ 0: written, index }) => {
    const start = written[0] === '(' && !written.includes(')') ? index + 1 : index;
    const end = index + written.length;
    const before = text.slice(Math.max(0, start - LABEL_REACH), start);
    return isPhoneNumber(text.slice(start, end), before, text.slice(end, end + UNIT_REACH)) ? [{ start, end }] : [];
  });
}

/** Digits are a phone number by their country code, the words before them, or a shape that no model number has. */
function isPhoneNumber(written: string, before: string, after: string): boolean {
  const digits = written.replace(/\D/g, '');
  if (/[a-z\d][-_/]$|\d$/i.test(before) || CODE_OR_UNIT.test(after) || DATE.test(written)) return false;
  if (/^\(?\+\s?[1-9]/.test(written))
    return digits.length >= FEWEST_INTERNATIONAL_DIGITS && !/^\+\s?\d{1,3}(?:\.\d{3})+$/.test(written);
  const label = /[^\d]*$/.exec(before)?.[0] ?? '';
  if (endsWithWording(label, CODE_LABELS) && !endsWithWording(label, ['phoneLabel'])) return false;
  if (hasWording(label, 'phoneLabel'))
    return digits.length < UPC_LENGTH || !/^\d+$/.test(written) || !parseGtin(digits);
  return !/[a-z]$/i.test(before) && NATIONAL_SHAPE.test(written);
}

function endsWithWording(text: string, topics: readonly Parameters<typeof hasWording>[1][]): boolean {
  const lastWords = text.trim().split(/\s+/).slice(-LABEL_WORDS).join(' ');
  return topics.some((topic) => hasWording(lastWords, topic));
}

/** "Reviewed by Anna Berg", where a review has run into the description. */
function findReviewers(text: string): Span[] {
  const credit =
    /(?:[Rr]eview(?:ed)? by|[Bb]ewert(?:et|ung) von|[Aa]vis de|[Rr]eseña de|[Rr]ecensione di):? (\p{Lu}\p{Ll}+(?: \p{Lu}(?:\p{Ll}+|\.))?)/gu;
  return [...text.matchAll(credit)].map(({ 0: whole, 1: name = '', index }) => ({
    start: index + whole.length - name.length,
    end: index + whole.length,
  }));
}
