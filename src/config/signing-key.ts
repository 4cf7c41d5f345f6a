import { createPrivateKey, type KeyObject } from 'node:crypto';
import type { Checked } from './schema-parts.js';

const PEM = /-----BEGIN PRIVATE KEY-----(.*?)-----END PRIVATE KEY-----/s;

/** Reads a private key in PEM or as the JSON of a JWK. It throws on anything else. */
export function parseSigningKey(text: string): KeyObject {
  if (text.trim().startsWith('{')) return createPrivateKey({ key: JSON.parse(text.trim()), format: 'jwk' });
  // A form or an environment variable turns a PEM file's line breaks into spaces, or into a written "\n".
  const base64 = (PEM.exec(text)?.[1] ?? text).replace(/\\[rn]|\s/g, '');
  return createPrivateKey({ key: Buffer.from(base64, 'base64'), format: 'der', type: 'pkcs8' });
}

/** The problem never quotes the key. */
export function checkSigningKey(text: string): Checked {
  try {
    if (parseSigningKey(text).asymmetricKeyType === 'ed25519') return { value: text.trim() };
  } catch {
    // What cannot be read gets the same advice as a key of another kind.
  }
  return {
    problem:
      'It must be an unencrypted Ed25519 private key, in PEM or as a JWK. "openssl genpkey -algorithm ed25519" makes one.',
  };
}

export function checkSignatureAgent(text: string): Checked {
  // The header has quotes around the address, and people copy them with it.
  const url = URL.parse(text.trim().replace(/^"(.*)"$/, '$1'));
  if (url?.protocol === 'https:' && !url.username && !url.password) {
    return { value: url.pathname === '/' ? url.origin : url.origin + url.pathname };
  }
  return { problem: 'It must be the https address that publishes your public key, such as "https://bot.example".' };
}
