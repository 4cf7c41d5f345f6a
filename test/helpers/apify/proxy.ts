import { Server } from 'proxy-chain';
import { onTestFinished } from 'vitest';
import { testShop } from '../held-shop.js';

const PASSWORD = 'stand-in-proxy-password';

/** Apify Proxy for one test: it forwards to loopback only, and notes the user names, which carry group and country. */
export async function startApifyProxy() {
  const status = await testShop({
    '/': { headers: { 'content-type': 'application/json' }, body: '{"connected":true}' },
  });
  const seen: { hostname: string; username: string }[] = [];
  const server = new Server({
    host: '127.0.0.1',
    port: 0,
    prepareRequestFunction: ({ hostname, username, password }) => {
      seen.push({ hostname, username });
      return { requestAuthentication: password !== PASSWORD || !hostname.startsWith('127.') };
    },
  });
  await server.listen();
  onTestFinished(() => server.close(true));
  return {
    environment: {
      APIFY_PROXY_PORT: String(server.port),
      APIFY_PROXY_PASSWORD: PASSWORD,
      APIFY_PROXY_STATUS_URL: status.origin,
    },
    usersOf: (host: string) => [
      ...new Set(seen.filter(({ hostname }) => hostname === host).map(({ username }) => username)),
    ],
  };
}
