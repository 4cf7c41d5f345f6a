import type { Availability } from '../../../model/fields.js';
import { parseAvailability } from '../../../values/availability.js';
import { flagOf, isObject, stringOf } from '../state-value.js';
import type { Subject } from '../subject.js';
import { Members } from './field-keys.js';

interface Stock {
  availability: Availability;
  key: string;
  weak?: boolean;
}

const STATUS_KEYS = ['status', 'state', 'value', 'code', 'type'];

export function describeStock(subject: Subject, members: Members, prefix = ''): void {
  const stock = readStock(members, false);
  if (stock) subject.add('availability', stock.availability, prefix + stock.key, { weak: stock.weak });
}

function readStock(members: Members, isNested: boolean): Stock | null {
  const holders = [...members.all('stockStatus'), ...members.all('stock')];
  const statuses = isNested ? STATUS_KEYS.map((key) => ({ key, value: members.node[key] })) : [];
  for (const { key, value } of [...holders, ...statuses]) {
    // A bare number under such a key may be a count, a code or days to delivery.
    const isWord = typeof value === 'boolean' || (typeof value === 'string' && !/^[\d.-]+$/.test(value));
    const availability = isWord ? parseAvailability(value) : null;
    if (availability) return { availability, key };
  }
  const flag = readFlag(members);
  if (flag) return flag;
  for (const { key, value } of isNested ? [] : holders) {
    const inner = isObject(value) ? readStock(new Members(value), true) : null;
    if (inner) return { ...inner, key: `${key}.${inner.key}` };
  }
  return readCount(members, isNested);
}

function readFlag(members: Members): Stock | null {
  const flags = [
    ...members.all('soldOut').map(({ key, value }) => ({ key, isIn: typeof value === 'boolean' ? !value : null })),
    ...members.all('inStock').map(({ key, value }) => ({ key, isIn: flagOf(value) })),
  ].filter(({ isIn }) => isIn !== null);
  // PHP prints `false` as an empty string, which is how Magento's `is_salable` says no.
  if (members.node.is_salable === '') flags.push({ key: 'is_salable', isIn: false });
  const [first] = flags;
  if (!first) return null;
  const weak = flags.some(({ isIn }) => isIn !== first.isIn);
  return { availability: first.isIn ? 'InStock' : 'OutOfStock', key: first.key, weak };
}

/** Shops that do not track stock keep selling at a count of zero, so a count gives only a weak candidate. */
function readCount(members: Members, isNested: boolean): Stock | null {
  if (members.node.unlimited === true) return { availability: 'InStock', key: 'unlimited' };
  const entries = [...members.all('stock'), ...(isNested ? [{ key: 'quantity', value: members.node.quantity }] : [])];
  const count = entries.find(({ value }) => /^\d+$/.test(stringOf(value) ?? ''));
  return count
    ? { availability: Number(count.value) > 0 ? 'InStock' : 'OutOfStock', key: count.key, weak: true }
    : null;
}
