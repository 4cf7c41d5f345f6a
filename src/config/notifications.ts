import { z } from 'zod';
import { type Checked, checkedString, closedObject } from './schema-parts.js';

export const EVENT_NAMES = [
  'price-drop',
  'price-rise',
  'back-in-stock',
  'sold-out',
  'new',
  'removed',
  'undercut',
  'alert',
] as const;
export type EventName = (typeof EVENT_NAMES)[number];

const MOST_WEBHOOKS = 20;

/** The address is a secret, so the message does not repeat it. */
function checkWebhookUrl(text: string): Checked {
  const url = URL.parse(text.trim());
  return url && /^https?:$/.test(url.protocol) ? { value: url.href } : { problem: 'Must be an http or https URL.' };
}

const webhookSchema = closedObject({
  url: checkedString(checkWebhookUrl),
  format: z.enum(['json', 'slack']).default('json'),
  on: z
    .array(z.enum(EVENT_NAMES))
    .min(1)
    .default([...EVENT_NAMES]),
  minChangePercent: z.number().min(0).default(0),
});
export type Webhook = z.output<typeof webhookSchema>;

export const notificationsSchema = z.array(webhookSchema).max(MOST_WEBHOOKS);
