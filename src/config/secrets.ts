import { z } from 'zod';
import { checkedString, closedObject } from './schema-parts.js';
import { checkSignatureAgent, checkSigningKey } from './signing-key.js';
import { cookiesSchema, headersSchema } from './site-config.js';
import { checkSiteHost } from './site-host.js';

/** What Apify stores encrypted. It is one top-level object, because the platform cannot encrypt a nested key. */
export const secretsSchema = closedObject({
  hosts: z
    .record(
      checkedString(checkSiteHost),
      closedObject({ headers: headersSchema.optional(), cookies: cookiesSchema.optional() }),
    )
    .optional(),
  webBotAuth: closedObject({
    // A JWK is JSON itself, so people paste it without quotes.
    privateKey: z
      .union(
        [z.string(), z.record(z.string(), z.unknown()).transform((jwk) => JSON.stringify(jwk))],
        'Give the private key, in PEM or as a JWK.',
      )
      .pipe(checkedString(checkSigningKey)),
    signatureAgent: checkedString(checkSignatureAgent),
  }).optional(),
});
export type Secrets = z.output<typeof secretsSchema>;
