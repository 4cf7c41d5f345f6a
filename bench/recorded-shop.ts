import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

export interface TrueProduct {
  key: unknown;
  paths: string[];
  price: string | null;
  currency: string;
}

interface RecordedResponse {
  status: number;
  headers: Record<string, string>;
  body: string;
}

const RECORDED_HOST = 'shop.invalid';

/** Neither the order of parameters nor their encoding tells two addresses apart. */
function keyOf({ pathname, searchParams, host }: URL): string {
  const key = `${unescape(pathname)} ${[...searchParams].map(String).sort()}`;
  return key.replaceAll(host, RECORDED_HOST).replaceAll(encodeURIComponent(host), RECORDED_HOST);
}

/** A folder with a shop's `responses.jsonl.gz`, and `truth.json` from its database. */
export class RecordedShop {
  /** Those that have a price to compare. */
  readonly products: TrueProduct[];
  private readonly productByAddress: Map<string, TrueProduct>;
  private readonly responses: Map<string, RecordedResponse>;

  constructor(folder: string) {
    const keyOfPath = (path: string): string => keyOf(new URL(path, `http://${RECORDED_HOST}`));
    const truth: { products: TrueProduct[]; unscored: unknown[] } = JSON.parse(
      readFileSync(join(folder, 'truth.json'), 'utf8'),
    );
    this.products = truth.products.filter(({ key, price }) => price && !truth.unscored.includes(key));
    this.productByAddress = new Map(
      this.products.flatMap((product) => product.paths.map((path) => [keyOfPath(path), product])),
    );
    const lines = gunzipSync(readFileSync(join(folder, 'responses.jsonl.gz')))
      .toString()
      .trim()
      .split('\n');
    this.responses = new Map(
      lines.map((line) => JSON.parse(line)).map(({ path, ...response }) => [keyOfPath(path), response]),
    );
  }

  productAt(url: URL): TrueProduct | undefined {
    return this.productByAddress.get(keyOf(url));
  }

  /** The recorded response, with its links leading to the host that was asked. */
  answer(url: URL): RecordedResponse | undefined {
    const response = this.responses.get(keyOf(url));
    return response && JSON.parse(JSON.stringify(response).replaceAll(RECORDED_HOST, url.host));
  }
}
