import type { Settings } from '../../config/input.js';
import { messageOf } from '../../model/error-message.js';
import { PAGE_LIMITS } from '../../model/limits.js';
import { redactorFor } from '../run/secrets.js';
import { HttpClient } from './http-client.js';
import { sendFollowing } from './redirects.js';

export interface FetchedPage {
  /** After redirects. */
  url: string;
  status: number;
  body: Buffer;
  contentType: string | null;
}

/** Loads one page that a person asked for, behind the address guard and within the size limit. */
export async function fetchPage(url: string, settings: Settings): Promise<FetchedPage> {
  const client = new HttpClient(settings, [url]);
  try {
    const response = await sendFollowing(client, { url: new URL(url), limit: { bytes: PAGE_LIMITS.bytes } });
    const { status, body, headers } = response;
    return { url: response.url.href, status, body, contentType: headers['content-type'] ?? null };
  } catch (error) {
    throw new Error(redactorFor(settings)(messageOf(error)));
  } finally {
    client.close();
  }
}
