import { generateKeyPairSync, type KeyPairKeyObjectResult } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { validateInputUsingValidator } from '@apify/input_schema';
import { encryptInputSecrets } from '@apify/input_secrets';
import Ajv from 'ajv/dist/2019.js';
import { WebSocketServer } from 'ws';
import { optionsOf, Run, type RunOptions } from './run.js';
import { type ApiReply, type ApiRequest, Collection, Dataset, data, NOT_FOUND, refusal, Store } from './storages.js';

export const TOKEN = 'stand-in-api-token';
const ACTOR_ID = 'shelfvoteActor001';
const DECOMPRESS = { br: brotliDecompressSync, gzip: gunzipSync };

/** Answers a request in the API's place, or leaves it alone by returning nothing. `proceed` carries it out. */
export type Fault = (
  request: ApiRequest,
  proceed: () => Promise<ApiReply>,
) => Promise<ApiReply | undefined> | ApiReply | undefined;

/** The part of Apify's API that the actor uses, on loopback, for the real SDK to talk to. */
export class ApifyStandIn {
  readonly datasets = new Collection(Dataset);
  readonly stores = new Collection(Store);
  readonly runs: Run[] = [];
  fault: Fault | undefined;
  /** Makes the actor pay-per-event: each event's price in dollars. */
  eventPrices: Record<string, number> | undefined;
  private keys: KeyPairKeyObjectResult | undefined;

  private readonly server = createServer(async (incoming, response) => {
    const reply = await this.answer(incoming).catch((error) => refusal(500, 'internal-error', error.message));
    response.writeHead(reply.status ?? 200, { 'content-type': 'application/json; charset=utf-8', ...reply.headers });
    response.end(reply.body);
  });

  static async start() {
    const api = new ApifyStandIn();
    new WebSocketServer({ server: api.server }).on('connection', (socket, { url }) => {
      api.runs.find(({ id }) => url.endsWith(id)).socket = socket.on('error', () => {});
    });
    await once(api.server.listen(0, '127.0.0.1'), 'listening');
    return api;
  }

  /** As on the platform, the input is checked against the input schema, given its defaults, and its secrets encrypted. */
  startRun(given, env: Record<string, string> = {}, options: RunOptions = {}) {
    const schema = JSON.parse(readFileSync('.actor/input_schema.json', 'utf8'));
    const input = structuredClone(given);
    const validator = new Ajv({ strict: false, useDefaults: true }).compile(schema);
    const [error] = validateInputUsingValidator(validator, schema, input);
    if (error) throw new Error(`Input is not valid: ${error.message}`);
    if (input.secrets) this.keys ??= generateKeyPairSync('rsa', { modulusLength: 2048 });
    const stored = this.keys
      ? encryptInputSecrets({ input, inputSchema: schema, publicKey: this.keys.publicKey })
      : input;
    this.runs.push(new Run(this, stored, { ...this.decryptionEnvironment(), ...env }, options));
    return this.runs.at(-1);
  }

  private decryptionEnvironment() {
    if (!this.keys) return {};
    const passphrase = 'stand-in-passphrase';
    const pem = this.keys.privateKey.export({ type: 'pkcs8', format: 'pem', cipher: 'aes-256-cbc', passphrase });
    return {
      APIFY_INPUT_SECRETS_PRIVATE_KEY_FILE: Buffer.from(pem).toString('base64'),
      APIFY_INPUT_SECRETS_PRIVATE_KEY_PASSPHRASE: passphrase,
    };
  }

  /** Every address that the SDK knows is the stand-in's, so that nothing reaches the real platform. */
  environment(runId: string) {
    const { port } = this.server.address();
    const origin = `http://127.0.0.1:${port}`;
    return {
      APIFY_IS_AT_HOME: '1',
      APIFY_TOKEN: TOKEN,
      APIFY_API_BASE_URL: origin,
      APIFY_API_PUBLIC_BASE_URL: origin,
      APIFY_PROXY_STATUS_URL: origin,
      APIFY_PROXY_HOSTNAME: '127.0.0.1',
      APIFY_PROXY_PORT: String(port),
      ACTOR_ID,
      ACTOR_RUN_ID: runId,
      ACTOR_BUILD_NUMBER: '0.1.1',
      ACTOR_MEMORY_MBYTES: '4096',
      ACTOR_EVENTS_WEBSOCKET_URL: `ws://127.0.0.1:${port}/events/${runId}`,
    };
  }

  async close() {
    this.server.close();
    this.server.closeAllConnections();
    for (const run of this.runs) run.abort({ gracefully: false });
    await Promise.all(this.runs.map((run) => run.finished()));
  }

  private async answer(incoming: IncomingMessage): Promise<ApiReply> {
    if (incoming.headers.authorization !== `Bearer ${TOKEN}`) return refusal(401, 'token-not-provided');
    const url = new URL(incoming.url, 'http://127.0.0.1');
    const sent = await buffer(incoming);
    const request = {
      method: incoming.method,
      path: url.pathname,
      query: url.searchParams,
      body: DECOMPRESS[incoming.headers['content-encoding']]?.(sent) ?? sent,
      contentType: incoming.headers['content-type'],
    };
    return (await this.fault?.(request, () => this.route(request))) ?? this.route(request);
  }

  private async route(request: ApiRequest): Promise<ApiReply> {
    const [, , kind, ...rest] = request.path.split('/').map(decodeURIComponent);
    if (kind === 'datasets') return this.datasets.handle(request, rest);
    if (kind === 'key-value-stores') return this.stores.handle(request, rest);
    if (kind === 'actor-runs')
      return this.runs.find(({ id }) => id === rest[0])?.handle(request, rest.slice(1)) ?? NOT_FOUND;
    if (!/^act(?:or)?s$/.test(kind) || rest.join('/') !== `${ACTOR_ID}/runs`) return refusal(404, 'page-not-found');
    if (request.method === 'POST')
      return data(this.startRun(JSON.parse(request.body.toString()), {}, optionsOf(request)).describe(), 201);
    const items = this.runs.map((run) => run.describe()).reverse();
    return data({ items, total: items.length, count: items.length, offset: 0, limit: 1000, desc: true });
  }
}
