import { Actor, type ActorRun } from 'apify';
import type { Input } from '../../config/input.js';
import type { Log } from '../../crawl/run/crawl-host.js';
import { messageOf } from '../../model/error-message.js';
import { EXIT_CODE } from '../../terminal/exit-code.js';
import type { ShardState } from './parallel-state.js';

const MOST_RESURRECTIONS = 2;
/** The tries span about a minute, which outlasts a brief outage of the API. */
const MOST_REFUSED_STARTS = 5;
const FIRST_START_DELAY_MILLIS = 2000;
/** The status that Apify answers with when the account is at its limit on memory or on runs at a time. */
const ACCOUNT_LIMIT_STATUS = 402;
const RECENT_RUNS_SEARCHED = 200;
const LIVE_STATUSES = new Set(['READY', 'RUNNING', 'ABORTING', 'TIMING-OUT']);

export interface ShardContext {
  input: Input;
  /** Its share of the user's cost limit, if there is one. */
  costLimitUsd: number | undefined;
  /** No run that started before this can be the shard's. */
  since: Date;
  save(): Promise<void>;
  log: Log;
}

/** One of the runs that `parallelRuns` starts, as the starting run sees it. */
export class ShardRun {
  run: ActorRun | undefined;
  /** Why nothing more will be tried. */
  givenUp: string | undefined;
  private refusedStarts = 0;
  private nextStartAt = 0;

  constructor(
    readonly state: ShardState,
    private readonly context: ShardContext,
  ) {}

  get isLive(): boolean {
    return LIVE_STATUSES.has(this.run?.status ?? '');
  }

  get hasSucceeded(): boolean {
    return this.run?.status === 'SUCCEEDED' && !this.hasHigherLimit;
  }

  /** This run was resurrected with a higher cost limit, so a shard that stopped at its own can go on. */
  private get hasHigherLimit(): boolean {
    return (this.context.costLimitUsd ?? Infinity) > (this.state.costLimitUsd ?? Infinity);
  }

  get isSettled(): boolean {
    return this.hasSucceeded || this.givenUp !== undefined;
  }

  async refresh(): Promise<void> {
    if (this.state.requested && !this.state.runId) this.state.runId = await this.findOwnRun();
    if (!this.state.runId) return;
    this.run = await Actor.apifyClient.run(this.state.runId).get();
    if (!this.run) this.givenUp = 'Its run was deleted.';
  }

  /** Starts or resurrects the run if it needs that. `canWait` says that other shards are running and will make room. */
  async keepGoing(canWait: boolean): Promise<void> {
    if (this.isLive || this.isSettled || Date.now() < this.nextStartAt) return;
    const { run, state } = this;
    if (run && !state.stoppedByParent && run.status !== 'SUCCEEDED') {
      const isHopeless = run.status === 'ABORTED' || run.exitCode === EXIT_CODE.badInput;
      if (isHopeless || state.resurrections >= MOST_RESURRECTIONS) {
        this.givenUp = `Its run ${run.id} ended as ${run.status}. ${run.statusMessage ?? ''}`.trim();
        return;
      }
    }
    try {
      await (run ? this.resurrect(run) : this.start());
      this.refusedStarts = 0;
    } catch (error) {
      const isWaitingForRoom = canWait && (error as { statusCode?: number }).statusCode === ACCOUNT_LIMIT_STATUS;
      if (!isWaitingForRoom && ++this.refusedStarts > MOST_REFUSED_STARTS) {
        this.givenUp = `It could not be started. ${messageOf(error)}`;
      }
      this.nextStartAt = Date.now() + FIRST_START_DELAY_MILLIS * 2 ** Math.max(this.refusedStarts - 1, 0);
    }
    await this.context.save();
  }

  async abort(): Promise<void> {
    if (!this.run || !this.isLive) return;
    this.state.stoppedByParent = true;
    await this.context.save();
    await Actor.apifyClient
      .run(this.run.id)
      .abort({ gracefully: true })
      .catch((error) => this.context.log('warning', `Shard ${this.state.index} was not aborted: ${messageOf(error)}`));
  }

  private async start(): Promise<void> {
    this.state.requested = true;
    this.state.costLimitUsd = this.context.costLimitUsd;
    await this.context.save();
    // A repeated request would start a second run, so after a failure `refresh` first looks for one.
    const actor = Actor.newClient({ maxRetries: 0 }).actor(Actor.getEnv().actorId ?? '');
    this.run = await actor.start(this.context.input, runOptions(this.context));
    this.state.runId = this.run.id;
    this.context.log('info', `Shard ${this.state.index} is run ${this.run.id}.`);
  }

  private async resurrect({ id, status }: ActorRun): Promise<void> {
    this.run = await Actor.apifyClient.run(id).resurrect(runOptions(this.context));
    this.state.costLimitUsd = this.context.costLimitUsd;
    if (!this.state.stoppedByParent && status !== 'SUCCEEDED') this.state.resurrections++;
    this.state.stoppedByParent = false;
    this.context.log('warning', `Shard ${this.state.index} ended as ${status} and was resurrected.`);
  }

  /**
   * Finds the run that a start request created although its answer was lost. It also gives `null` when this actor's
   * runs may not be listed.
   */
  private async findOwnRun(): Promise<string | null> {
    const runs = Actor.apifyClient.actor(Actor.getEnv().actorId ?? '').runs();
    const { items } = await runs.list({ desc: true, limit: RECENT_RUNS_SEARCHED }).catch(() => ({ items: [] }));
    for (const run of items.filter((item) => item.startedAt >= this.context.since)) {
      const store = Actor.apifyClient.keyValueStore(run.defaultKeyValueStoreId);
      const input = (await store.getRecord('INPUT').catch(() => undefined))?.value as Partial<Input> | undefined;
      if (input?.parentRunId === this.context.input.parentRunId && input?.shard?.index === this.state.index)
        return run.id;
    }
    return null;
  }
}

interface RunOptions {
  build?: string;
  memory?: number;
  timeout: number;
  maxTotalChargeUsd?: number;
}

/** A shard gets this run's build and memory, and the time that this run has left (0 is no limit). */
function runOptions({ costLimitUsd }: ShardContext): RunOptions {
  const { memoryMbytes, timeoutAt } = Actor.getEnv();
  return {
    maxTotalChargeUsd: costLimitUsd,
    build: process.env.ACTOR_BUILD_NUMBER,
    memory: memoryMbytes ?? undefined,
    timeout: timeoutAt ? Math.max(1, Math.ceil((timeoutAt.getTime() - Date.now()) / 1000)) : 0,
  };
}
