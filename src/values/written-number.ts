/** The digits in a group of thousands. */
const GROUP_LENGTH = 3;

/** A number's digits as they stand in a text, before its separators are given a meaning. */
export interface WrittenNumber {
  /** The runs of digits. The first is empty in `.99`. */
  groups: string[];
  /** What stands between them: `.`, `,`, `'`, a space, or the Arabic decimal separator. */
  separators: string[];
  start: number;
  end: number;
}

/** A reading is a plain decimal string. `asDecimal` is set when the only separator could be either kind. */
export interface NumberReading {
  amount: string;
  asDecimal?: string;
}

const DIGITS = /\d+/y;
const NEXT_GROUP = /([.,'’‘´`٫])(\d+)/y;
/** "$25 100 ml" and "15 100% cotton" are two numbers each. */
const SPACED_GROUP = /[ \u00a0\u2007-\u200a\u202f](\d{3})(?!\d|\s?%|\s?(?:ml|mg|mm|cm|g|pcs)\b)/y;
/** Cents in an element of their own leave spaces around the separator: "119. 95", "119 ,95". */
const LOOSE_CENTS = /(?:\s{1,2}([.,])\s{0,2}|([.,])\s{1,2})(\d\d)(?![\d%]|[.,]\d|,\s\d)/y;
const MOST_WHOLE_DIGITS = 15;
const MOST_DECIMALS = 30;

/** The number that starts with the digit at `start`. */
export function scanNumber(text: string, start: number): WrittenNumber {
  const first = matchAt(DIGITS, text, start)?.[0] ?? '';
  const number: WrittenNumber = { groups: [first], separators: [], start, end: start + first.length };
  let onlySpaces = first.length <= GROUP_LENGTH && first[0] !== '0';
  for (;;) {
    const next = matchAt(NEXT_GROUP, text, number.end);
    const spaced: RegExpExecArray | null = !next && onlySpaces ? matchAt(SPACED_GROUP, text, number.end) : null;
    if (next) append(number, next[0], /[.,٫]/.test(next[1] ?? '') ? (next[1] ?? '') : "'", next[2]);
    else if (spaced) append(number, spaced[0], ' ', spaced[1]);
    else break;
    onlySpaces &&= !next;
  }
  const cents = hasCents(number) ? null : matchAt(LOOSE_CENTS, text, number.end);
  const separator = cents?.[1] ?? cents?.[2];
  // Dollar and pound amounts use a decimal point, so "$10, 20 or more" is not $10.20.
  const isListed = separator === ',' && /(?<!R)[$£]$/.test(text.slice(Math.max(0, start - 2), start));
  if (cents && separator && !isListed && !number.separators.includes(separator))
    append(number, cents[0], separator, cents[3]);
  return number;
}

/** Whether the number ends in a fraction that cannot be a group of thousands. */
export function hasCents({ groups, separators }: WrittenNumber): boolean {
  return separators.length > 0 && groups.at(-1)?.length !== GROUP_LENGTH;
}

/** `null` for dates, version numbers and runs of digits too long to be a price. */
export function readNumber({ groups, separators }: WrittenNumber, decimalSeparator?: string): NumberReading | null {
  const last = separators.at(-1);
  if (last === undefined) return reading(groups, '');
  const whole = groups.slice(0, -1);
  const fraction = groups.at(-1) ?? '';
  const isAlone = separators.indexOf(last) === separators.length - 1;
  if (last === '٫' || (last === decimalSeparator && isAlone)) return reading(whole, fraction);
  const canGroup =
    fraction.length === GROUP_LENGTH && separators.every((separator) => separator === last) && isGrouped(groups);
  if (canGroup) {
    const grouped = reading(groups, '');
    const isAmbiguous = separators.length === 1 && (last === '.' || last === ',') && !decimalSeparator;
    return grouped && isAmbiguous ? { amount: grouped.amount, asDecimal: reading(whole, fraction)?.amount } : grouped;
  }
  if (whole.length > 1 && !isGrouped(whole)) return null;
  // "1.299.00" is read as 1299.00 despite its repeated separator, and "1 234.567" has three decimals.
  return isAlone || fraction.length === 2 ? reading(whole, fraction) : null;
}

/** In thousands, or in lakhs as in 1,23,456. */
function isGrouped(groups: string[]): boolean {
  const [first = '', ...rest] = groups;
  if (first === '' || first[0] === '0' || first.length > GROUP_LENGTH || rest.at(-1)?.length !== GROUP_LENGTH)
    return false;
  const middle = rest.slice(0, -1);
  return middle.every(({ length }) => length === GROUP_LENGTH) || middle.every(({ length }) => length === 2);
}

function reading(whole: string[], fraction: string): NumberReading | null {
  const units = whole.join('').replace(/^0+/, '') || '0';
  if (units.length > MOST_WHOLE_DIGITS || fraction.length > MOST_DECIMALS) return null;
  const decimals = fraction.replace(/0+$/, '');
  return { amount: decimals ? `${units}.${decimals}` : units };
}

function append(number: WrittenNumber, written: string, separator: string, digits = ''): void {
  number.separators.push(separator);
  number.groups.push(digits);
  number.end += written.length;
}

export function matchAt(sticky: RegExp, text: string, index: number): RegExpExecArray | null {
  sticky.lastIndex = index;
  return sticky.exec(text);
}
