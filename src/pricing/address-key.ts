import { pageKeyOf } from '../identity/same-page.js';

/** A key that is the same for all spellings of a URL. It takes text, since that is how stored rows hold URLs. */
export function addressKeyOf(address: string): string {
  const url = URL.parse(address);
  return url ? pageKeyOf(url) : address;
}
