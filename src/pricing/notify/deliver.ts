import { setTimeout as sleep } from 'node:timers/promises';

export interface WebhookRequest {
  url: string;
  body: string;
  /** Sent as `Idempotency-Key`. */
  id: string;
  timeoutMillis: number;
}

/** The receiver's answer, or why there was none. `failure` holds no part of the address. */
export type WebhookAnswer = { status: number; retryAfterMillis: number | null } | { failure: string; isFinal: boolean };
export type PostWebhook = (request: WebhookRequest) => Promise<WebhookAnswer>;

const RETRY_WAITS_MILLIS = [500, 2_000, 5_000];
const LONGEST_WAIT_MILLIS = 30_000;
const TIMEOUT_MILLIS = 15_000;
/** A run that is being stopped has only seconds left. */
const HURRIED_TIMEOUT_MILLIS = 3_000;

/** Posts until the receiver takes it, refuses it for good, or the attempts run out. */
export async function deliver(
  post: PostWebhook,
  request: Omit<WebhookRequest, 'timeoutMillis'>,
  { isHurried }: { isHurried: boolean },
): Promise<{ attempts: number; error: string | null }> {
  for (let attempts = 1; ; attempts++) {
    const answer = await post({ ...request, timeoutMillis: isHurried ? HURRIED_TIMEOUT_MILLIS : TIMEOUT_MILLIS });
    if ('status' in answer && answer.status >= 200 && answer.status < 300) return { attempts, error: null };
    const { failure, isFinal } = 'status' in answer ? failureOfStatus(answer.status) : answer;
    const usualWait = RETRY_WAITS_MILLIS[attempts - 1];
    const wait = Math.max(usualWait ?? 0, ('status' in answer && answer.retryAfterMillis) || 0);
    if (isFinal || isHurried || !usualWait || wait > LONGEST_WAIT_MILLIS) return { attempts, error: failure };
    await sleep(wait);
  }
}

function failureOfStatus(status: number): { failure: string; isFinal: boolean } {
  // Following a redirect would hand the digest to an address that the user never named.
  const advice = status < 400 ? ' Redirects are not followed, so give the final address.' : '';
  return {
    failure: `The receiver answered HTTP ${status}.${advice}`,
    isFinal: status < 500 && status !== 408 && status !== 429,
  };
}
