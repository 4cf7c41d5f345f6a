import type { IncomingHttpHeaders } from 'node:http';
import type { RawHeaders, Receiver } from '../connection/connection.js';
import { cutShort, LoadError, tooLarge } from '../load-error.js';
import { BodyBuffer, type MemoryShare } from './body-buffer.js';
import { type BodyLimit, decompress } from './decompress.js';

export interface DownloadOptions {
  limit: BodyLimit;
  method?: string;
  /** Says from the headers that the body is not worth downloading. It is then empty. */
  skipBody?: (status: number, headers: IncomingHttpHeaders) => boolean;
  /** Called when the request has left this machine. */
  onSent?: () => void;
}

/** Of these only the first counts, as in Node's own client. Other repeated headers are joined with commas. */
const SINGLE_HEADERS = new Set([
  'content-length',
  'content-type',
  'date',
  'etag',
  'last-modified',
  'location',
  'refresh',
  'retry-after',
]);
/** `Location` and `Set-Cookie` are all that a redirect needs, and an error's status says enough without its body. */
const FIRST_STATUS_WITHOUT_CONTENT = 300;
const NO_CONTENT = new Set([204, 205, 304]);
const OPENING_BYTES = 2_048;
const NO_BODY = Buffer.alloc(0);

/** One response as it arrives. */
export class Download implements Receiver {
  status = 0;
  headers: IncomingHttpHeaders = {};
  private readonly buffer: BodyBuffer;
  private state: 'open' | 'skipped' | 'truncated' | 'released' = 'open';

  constructor(
    private readonly options: DownloadOptions,
    share: MemoryShare,
  ) {
    this.buffer = new BodyBuffer(share);
  }

  get hasHeaders(): boolean {
    return this.status !== 0;
  }

  onSent(): void {
    this.options.onSent?.();
  }

  onHeaders(status: number, headers: RawHeaders): boolean {
    [this.status, this.headers] = [status, normalised(headers)];
    // A 304 may state the length of the page that it stands for, and undici would wait for those bytes.
    const statesAbsentBody = NO_CONTENT.has(status) && Number(this.headers['content-length']) > 0;
    if (statesAbsentBody || this.options.skipBody?.(status, this.headers)) this.state = 'skipped';
    return this.state === 'open';
  }

  onData(chunk: Buffer): boolean {
    if (this.state !== 'open') return false;
    const { limit } = this.options;
    this.buffer.append(chunk);
    if (this.buffer.size <= limit.bytes) return true;
    if (!limit.truncate) throw tooLarge(limit.bytes);
    // A compressed body is cut once it is decompressed, so it is read on for a while.
    if (this.headers['content-encoding'] && this.buffer.size <= 2 * limit.bytes) return true;
    this.state = 'truncated';
    return false;
  }

  /** The decompressed body, once the exchange has ended. It rejects if the body of a success stops short. */
  async body(): Promise<Buffer> {
    if (this.state === 'skipped' || this.options.method === 'HEAD' || NO_CONTENT.has(this.status)) return NO_BODY;
    try {
      return await this.wholeBody();
    } catch (error) {
      if (error instanceof LoadError && this.status >= FIRST_STATUS_WITHOUT_CONTENT) return NO_BODY;
      throw error;
    }
  }

  release(): void {
    this.state = 'released';
    this.buffer.release();
  }

  private async wholeBody(): Promise<Buffer> {
    const { headers, options } = this;
    const received = this.buffer.read();
    const isTruncated = this.state === 'truncated';
    if (!isTruncated && received.length < Number(headers['content-length']) && !headers['transfer-encoding'])
      throw cutShort();
    const body = await decompress(received, headers['content-encoding'] ?? '', options.limit);
    if (isTruncated) return body.subarray(0, options.limit.bytes);
    const marksItsEnd = body !== received || headers['content-length'] || headers['transfer-encoding'];
    if (!marksItsEnd && isUnfinishedHtml(body)) throw cutShort();
    return body;
  }
}

/** A body with no length or chunking may have been cut off unnoticed. This detects HTML that has no closing tag. */
function isUnfinishedHtml(body: Buffer): boolean {
  if (!/<html[\s>]/i.test(body.toString('latin1', 0, OPENING_BYTES))) return false;
  return !['</html', '</body', '</HTML', '</BODY'].some((tag) => body.lastIndexOf(tag) >= 0);
}

function normalised(raw: RawHeaders): IncomingHttpHeaders {
  const headers: IncomingHttpHeaders = {};
  for (const [name, given = []] of Object.entries(raw)) {
    const values = typeof given === 'string' ? [given] : given;
    // A cookie with a control character could not be sent back.
    if (name === 'set-cookie') headers[name] = values.filter((cookie) => /^[\t\x20-\x7e\x80-\xff]*$/.test(cookie));
    else headers[name] = SINGLE_HEADERS.has(name) ? values[0] : values.join(', ');
  }
  return headers;
}
