import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { WebSocket } from 'ws';
import { type Started, startNode } from '../processes.js';
import type { ApifyStandIn } from './stand-in.js';
import {
  type ApiReply,
  type ApiRequest,
  type Dataset,
  data,
  NOT_FOUND,
  newId,
  refusal,
  type Store,
} from './storages.js';

/** How long the platform lets a run go on after a graceful abort. */
const GRACE_MILLIS = 30_000;
const readSchema = (file) => JSON.parse(readFileSync(`.actor/${file}`, 'utf8'));

export type RunOptions = { maxTotalChargeUsd?: number };

/** A cost limit binds only the run that it is given to. */
export function optionsOf({ query }: ApiRequest): RunOptions {
  return query.has('maxTotalChargeUsd') ? { maxTotalChargeUsd: Number(query.get('maxTotalChargeUsd')) } : {};
}

/** One run of the actor: a real process, with the environment and the events that the platform gives it. */
export class Run {
  readonly id = newId();
  readonly startedAt = new Date();
  readonly store: Store;
  readonly datasets: Record<string, Dataset> = {};
  readonly statusMessages: string[] = [];
  status = 'READY';
  exitCode: number | null = null;
  log = '';
  /** Containers started: the first, and one for each reboot or resurrection. */
  starts = 0;
  socket: WebSocket | undefined;
  private container: Started;
  private readonly events = new EventEmitter().setMaxListeners(0);

  constructor(
    private readonly api: ApifyStandIn,
    readonly input,
    private readonly env: Record<string, string> = {},
    readonly options: RunOptions = {},
  ) {
    this.store = api.stores.open();
    this.store.records.set('INPUT', { body: Buffer.from(JSON.stringify(input)), contentType: 'application/json' });
    for (const [alias, file] of Object.entries(readSchema('actor.json').storages.datasets)) {
      this.datasets[alias] = Object.assign(api.datasets.open(), { fields: readSchema(file).fields });
    }
    this.boot();
  }

  get records() {
    return this.datasets.default.items;
  }

  /** A run is charged for its start and for each row of its default dataset. Other datasets are free. */
  get chargedEventCounts() {
    return { 'apify-actor-start': 1, 'apify-default-dataset-item': this.records.length };
  }

  get chargedUsd() {
    const charges = Object.entries(this.chargedEventCounts).map(
      ([event, count]) => count * this.api.eventPrices[event],
    );
    return Number(charges.reduce((sum, usd) => sum + usd).toFixed(6));
  }

  get isLive() {
    return this.status === 'RUNNING' || this.status === 'ABORTING';
  }

  async finished() {
    while (this.isLive) await once(this.events, 'ended');
    return this;
  }

  emit(name: string) {
    this.socket?.send(JSON.stringify({ name, data: {} }));
  }

  /** By default it ends the container without warning, and the run fails. */
  kill(signal: NodeJS.Signals = 'SIGKILL') {
    this.container.child.kill(signal);
  }

  abort({ gracefully }) {
    if (!this.isLive) return;
    this.status = 'ABORTING';
    if (!gracefully) return this.kill();
    this.emit('aborting');
    const { child } = this.container;
    setTimeout(() => child.kill('SIGKILL'), GRACE_MILLIS).unref();
  }

  /** Starts a container on the run's storages, in place of any that is running. */
  boot() {
    this.container?.child.kill('SIGKILL');
    this.socket = undefined;
    this.status = 'RUNNING';
    this.starts++;
    const datasets = Object.fromEntries(Object.entries(this.datasets).map(([alias, { id }]) => [alias, id]));
    const container = startNode('main', [], {
      env: {
        ...this.api.environment(this.id),
        ACTOR_DEFAULT_DATASET_ID: datasets.default,
        ACTOR_DEFAULT_KEY_VALUE_STORE_ID: this.store.id,
        ACTOR_STORAGES_JSON: JSON.stringify({ datasets, keyValueStores: { default: this.store.id } }),
        ...this.env,
      },
    });
    this.container = container;
    container.ended.then(({ code, stdout, stderr }) => {
      this.log += stdout + stderr;
      if (container !== this.container) return;
      this.exitCode = code;
      if (this.status === 'ABORTING') this.status = 'ABORTED';
      else this.status = code === 0 ? 'SUCCEEDED' : 'FAILED';
      this.events.emit('ended');
    });
  }

  describe() {
    return {
      id: this.id,
      status: this.status,
      statusMessage: this.statusMessages.at(-1),
      exitCode: this.exitCode,
      startedAt: this.startedAt,
      options: this.options,
      ...this.pricing(),
      defaultDatasetId: this.datasets.default.id,
      defaultKeyValueStoreId: this.store.id,
    };
  }

  private pricing() {
    if (!this.api.eventPrices) return {};
    const events = Object.entries(this.api.eventPrices).map(([eventTitle, eventPriceUsd]) => [
      eventTitle,
      { eventTitle, eventPriceUsd },
    ]);
    return {
      pricingInfo: {
        pricingModel: 'PAY_PER_EVENT',
        pricingPerEvent: { actorChargeEvents: Object.fromEntries(events) },
      },
      chargedEventCounts: this.chargedEventCounts,
    };
  }

  async handle(request: ApiRequest, [action]: string[]): Promise<ApiReply> {
    const { method, query, body } = request;
    if (action === 'resurrect') Object.assign(this.options, optionsOf(request));
    if (method === 'PUT') this.statusMessages.push(JSON.parse(body.toString()).statusMessage);
    else if (action === 'abort') this.abort({ gracefully: query.get('gracefully') === '1' });
    else if (action === 'resurrect' && this.isLive) return refusal(400, 'job-not-finished');
    else if (action === 'reboot' || action === 'resurrect') this.boot();
    else if (action) return NOT_FOUND;
    else if (this.isLive && query.has('waitForFinish')) {
      const signal = AbortSignal.timeout(Math.min(60, Number(query.get('waitForFinish'))) * 1000);
      await once(this.events, 'ended', { signal }).catch(() => {});
    }
    return data(this.describe());
  }
}
