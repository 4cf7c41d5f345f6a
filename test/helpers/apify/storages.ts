import { randomBytes } from 'node:crypto';
import Ajv from 'ajv';

/** From Apify's API reference and its storage documentation. */
const LIMITS = {
  pushBytes: 5 * 1024 * 1024,
  requestsPerSecond: { items: 400, records: 200, other: 60 },
  keysPerPage: 1000,
  name: /^[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?$/i,
  key: /^[\w!.'()-]{1,256}$/,
  /** A dataset's item count follows its pushes by up to this long. */
  countLagMillis: 5000,
};

export interface ApiRequest {
  method: string;
  path: string;
  query: URLSearchParams;
  body: Buffer;
  contentType: string;
}

export interface ApiReply {
  status?: number;
  headers?: Record<string, string>;
  body?: string | Buffer;
}

export const newId = () => randomBytes(9).toString('hex').slice(1);
export const data = (value, status = 200): ApiReply => ({ status, body: JSON.stringify({ data: value }) });
export const refusal = (status, type, message = type): ApiReply => ({
  status,
  body: JSON.stringify({ error: { type, message } }),
});
export const NOT_FOUND = refusal(404, 'record-not-found');

class Storage {
  readonly id = newId();
  private recent: { kind: string; at: number }[] = [];

  constructor(readonly name: string | null) {}

  isOverRate(kind: keyof typeof LIMITS.requestsPerSecond) {
    this.recent = this.recent.filter(({ at }) => at > Date.now() - 1000);
    if (this.recent.filter((request) => request.kind === kind).length >= LIMITS.requestsPerSecond[kind]) return true;
    this.recent.push({ kind, at: Date.now() });
    return false;
  }
}

export class Dataset extends Storage {
  readonly items = [];
  private readonly pushedAt: number[] = [];
  /** The dataset schema's `fields`. */
  fields: object | undefined;

  handle({ method, query, body }: ApiRequest, [resource]: string[]): ApiReply {
    if (this.isOverRate(method === 'POST' ? 'items' : 'other')) return refusal(429, 'rate-limit-exceeded');
    const count = this.pushedAt.filter((at) => at < Date.now() - LIMITS.countLagMillis).length;
    if (!resource) return data({ id: this.id, name: this.name, itemCount: count });
    if (method === 'POST') return this.push(body);

    const offset = Number(query.get('offset') ?? 0);
    const limit = Number(query.get('limit') ?? 250_000);
    const fields = query.get('fields')?.split(',');
    const items = this.items
      .slice(offset, offset + limit)
      .map((item) => (fields ? Object.fromEntries(fields.map((field) => [field, item[field]])) : item));
    const paging = Object.entries({ total: count, offset, limit, count: items.length, desc: false });
    return {
      headers: Object.fromEntries(paging.map(([name, value]) => [`x-apify-pagination-${name}`, String(value)])),
      body: JSON.stringify(items),
    };
  }

  private push(body: Buffer): ApiReply {
    if (body.length > LIMITS.pushBytes) return refusal(413, 'request-too-large', 'The POST payload is too large.');
    const items = [JSON.parse(body.toString())].flat();
    const validate = new Ajv({ strict: false }).compile(this.fields ?? {});
    if (!items.every((item) => validate(item)))
      return refusal(400, 'schema-validation-error', 'Schema validation failed');
    this.items.push(...items);
    this.pushedAt.push(...items.map(() => Date.now()));
    return { status: 201, body: '{}' };
  }
}

export class Store extends Storage {
  readonly records = new Map<string, { body: Buffer; contentType: string }>();

  text(key: string) {
    return this.records.get(key)?.body.toString();
  }

  json(key: string) {
    return JSON.parse(this.text(key) ?? 'null');
  }

  handle({ method, query, body, contentType }: ApiRequest, [resource, key]: string[]): ApiReply {
    if (this.isOverRate(resource === 'records' ? 'records' : 'other')) return refusal(429, 'rate-limit-exceeded');
    if (!resource) return data({ id: this.id, name: this.name });
    if (resource === 'keys') {
      const rest = [...this.records.keys()].sort().filter((name) => name > (query.get('exclusiveStartKey') ?? ''));
      const items = rest
        .slice(0, LIMITS.keysPerPage)
        .map((name) => ({ key: name, size: this.records.get(name).body.length }));
      const isTruncated = rest.length > items.length;
      return data({
        items,
        count: items.length,
        isTruncated,
        nextExclusiveStartKey: isTruncated ? items.at(-1).key : null,
      });
    }
    if (!LIMITS.key.test(key)) return refusal(400, 'invalid-record-key');
    if (method === 'PUT') this.records.set(key, { body, contentType });
    else if (method === 'DELETE') this.records.delete(key);
    else {
      const record = this.records.get(key);
      return record ? { headers: { 'content-type': record.contentType }, body: record.body } : NOT_FOUND;
    }
    return { status: method === 'PUT' ? 201 : 204 };
  }
}

/** All the storages of one kind. */
export class Collection<Kind extends Dataset | Store> {
  private readonly all: Kind[] = [];
  /** Names that the user or another actor owns, which an actor with limited permissions may not open. */
  readonly foreignNames = new Set<string>();

  constructor(private readonly Kind: new (name: string | null) => Kind) {}

  /** Without a name, it is always a new one. */
  open(name: string | null = null): Kind {
    const existing = this.all.find((storage) => name && storage.name === name);
    if (existing) return existing;
    this.all.push(new this.Kind(name));
    return this.all.at(-1);
  }

  handle(request: ApiRequest, [id, ...rest]: string[]): ApiReply {
    if (id) return this.all.find((storage) => storage.id === id)?.handle(request, rest) ?? NOT_FOUND;
    const name = request.query.get('name');
    if (name && !LIMITS.name.test(name)) return refusal(400, 'invalid-value', 'The name is not valid.');
    if (this.foreignNames.has(name)) return refusal(403, 'insufficient-permissions');
    return data({ id: this.open(name).id, name }, 201);
  }
}
