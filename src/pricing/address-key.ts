import { pageKeyOf } from '../identity/same-page.js';

/** The same for all spellings of an address. Stored rows hold addresses as text. */
export function addressKeyOf(address: string): string {
  const url = URL.parse(address);
  return url ? pageKeyOf(url) : address;
}
