import { createHash, createPublicKey, sign } from 'node:crypto';
import type { Secrets } from '../../config/secrets.js';
import { parseSigningKey } from '../../config/signing-key.js';

export type RequestSigner = (url: URL) => Promise<Record<string, string>>;

/** Short, since a signature covers only the host and could be replayed. */
const VALID_MILLIS = 60_000;
/** A verifier refuses a signature from the future, and its clock may be behind ours. */
const BACKDATED_MILLIS = 5_000;

/** Gives the headers of Web Bot Auth (RFC 9421), by which a shop can verify who is asking. */
export function signerFor({ privateKey, signatureAgent }: NonNullable<Secrets['webBotAuth']>): RequestSigner {
  const key = parseSigningKey(privateKey);
  const { crv, kty, x } = createPublicKey(key).export({ format: 'jwk' });
  const signer = {
    alg: 'ed25519' as const,
    // The key's thumbprint, by RFC 7638.
    keyid: createHash('sha256').update(JSON.stringify({ crv, kty, x })).digest('base64url'),
    signSync: (data: string): Uint8Array => sign(null, Buffer.from(data), key),
  };
  const agent = { 'signature-agent': `"${signatureAgent}"` };
  const library = import('web-bot-auth');

  return async (url) => {
    const now = Date.now();
    const times = { created: new Date(now - BACKDATED_MILLIS), expires: new Date(now + VALID_MILLIS) };
    const signed = (await library).signatureHeadersSync(
      { method: 'GET', url: url.href, headers: agent },
      signer,
      times,
    );
    return { ...agent, signature: signed.Signature, 'signature-input': signed['Signature-Input'] };
  };
}
