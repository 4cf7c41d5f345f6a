import type { OutcomeName } from '../model/outcome.js';

/** How the report and the terminal word each outcome. */
export const OUTCOME_LABELS: Record<OutcomeName, string> = {
  accepted: 'accepted',
  quarantined: 'quarantined',
  duplicate: 'duplicate',
  notAProduct: 'not a product',
  blocked: 'blocked',
  gone: 'gone',
  disallowed: 'disallowed',
  failed: 'failed',
};
