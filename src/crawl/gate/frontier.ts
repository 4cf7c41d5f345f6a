import type { Settings } from '../../config/input.js';
import type { Attempt, Job } from '../jobs/job.js';
import { Queue } from '../jobs/queue.js';
import type { SiteConfigs } from '../run/site-configs.js';
import { HostGate, type Pass } from './host-gate.js';
import { PlatformThrottles } from './platforms.js';
import type { Robots } from './robots.js';

/** A job's turn at its host. It lasts until `Frontier.leave`. */
export interface Visit {
  job: Job;
  attempt: Attempt;
  isFirst: boolean;
  /** Whether this turn is used to load the host's robots.txt. The job then waits for another turn. */
  isForRobots: boolean;
  gate: HostGate;
  pass: Pass;
}

/** The crawler's request slots: how many it has now, and how many of them are free. */
export interface Slots {
  total: number;
  free: number;
}

/** A redirect is followed first. A retry goes last, so that one bad page does not look like a bad host. */
const PLACES = ['first', 'inTurn', 'last'] as const;
export type Place = (typeof PLACES)[number];

const MINUTE_MILLIS = 60_000;
/** The share of the slots that is kept for hosts with nothing under way, so that stalled hosts cannot take them all. */
const RESERVED_SHARE = 0.25;
/** Hosts without jobs whose rate and robots.txt are kept in memory. A service meets new ones for as long as it runs. */
const REMEMBERED_IDLE_HOSTS = 2_000;

interface HostQueue {
  host: string;
  gate: HostGate;
  jobs: Record<Place, Queue<Job>>;
  timer?: NodeJS.Timeout;
}

/**
 * The jobs waiting for their hosts. Each host has its own queue and timer, and hosts whose gates are open take turns,
 * so a slow one holds up no other and waiting costs nothing.
 */
export class Frontier {
  /** Jobs waiting or under way. */
  size = 0;
  /** Called when a job may be taken. */
  onReady = (): void => {};
  private readonly hosts = new Map<string, HostQueue>();
  /** Hosts with jobs and nothing under way, whose last request did not fail. Slots are reserved for them. */
  private readonly unserved = new Set<HostQueue>();
  /** Hosts with jobs and an open gate, in the order of their turns. */
  private readonly ready = { unserved: new Set<HostQueue>(), others: new Set<HostQueue>() };
  /** Hosts with nothing to do, the longest idle first. */
  private readonly idle = new Set<HostQueue>();
  private readonly delayed = new Map<Job, NodeJS.Timeout>();
  private readonly platforms = new PlatformThrottles();
  private onEmpty = (): void => {};
  private isClosed = false;

  constructor(
    private readonly settings: Settings,
    private readonly siteConfigs: SiteConfigs,
    private readonly robots: Robots,
  ) {}

  hasReady(slots: Slots): boolean {
    return this.nextHost(slots) !== undefined;
  }

  add(job: Job, place: Place = 'inTurn'): void {
    if (this.isClosed) return;
    const queue = this.queueOf(job.attempt?.url ?? new URL(job.url));
    this.size++;
    queue.jobs[place].push(job);
    this.reschedule(queue);
  }

  addLater(job: Job, millis: number): void {
    if (this.isClosed) return;
    this.size++;
    const add = (): void => {
      this.delayed.delete(job);
      this.size--;
      this.add(job, 'last');
    };
    this.delayed.set(job, setTimeout(add, millis));
  }

  take(slots: Slots): Visit | null {
    const queue = this.nextHost(slots);
    const place = PLACES.find((name) => queue?.jobs[name].size);
    const job = place && queue?.jobs[place].takeFirst();
    if (!queue || !job) return null;
    const isFirst = !job.attempt;
    job.attempt ??= { url: new URL(job.url), redirects: 0, failures: 0, throttles: 0 };
    const { attempt } = job;
    const isForRobots = job.kind !== 'list' && this.robots.mustLoad(attempt.url);
    const pass = queue.gate.enter(isForRobots);
    // The host goes to the back of the line.
    this.ready.others.delete(queue);
    this.reschedule(queue);
    return { job, attempt, isFirst, isForRobots, gate: queue.gate, pass };
  }

  /** Ends a visit. What follows from it must have been added by now, or the frontier may seem finished. */
  leave({ pass }: Visit): void {
    pass.release();
    this.shrink(1);
  }

  /** Drops a job that nobody waits for any more. Gives `false` if it is under way or has ended. */
  withdraw(job: Job): boolean {
    clearTimeout(this.delayed.get(job));
    const queue = this.hosts.get((job.attempt?.url ?? new URL(job.url)).host);
    const dropped = Number(this.delayed.delete(job)) + (queue ? this.dropFrom(queue, (other) => other !== job) : 0);
    this.shrink(dropped);
    return dropped > 0;
  }

  /** Drops the waiting jobs that have not had a turn yet, and gives their number. */
  dropUnbegun(): number {
    return this.drop((job) => job.attempt !== undefined);
  }

  /** Drops every waiting job and takes no more. */
  close(): number {
    this.isClosed = true;
    for (const timer of this.delayed.values()) clearTimeout(timer);
    const delayed = this.delayed.size;
    this.delayed.clear();
    this.size -= delayed;
    return delayed + this.drop(() => false);
  }

  /** A host's gate, for a request outside any job, such as one for a style sheet. */
  gateOf(url: URL): HostGate {
    return this.queueOf(url).gate;
  }

  whenEmpty(): Promise<void> {
    return this.size === 0 ? Promise.resolve() : new Promise((resolve) => (this.onEmpty = resolve));
  }

  private nextHost({ total, free }: Slots): HostQueue | undefined {
    const reserved = Math.min(this.unserved.size, Math.floor(total * RESERVED_SHARE));
    return this.firstOpen(this.ready.unserved) ?? (free > reserved ? this.firstOpen(this.ready.others) : undefined);
  }

  /**
   * The first host whose gate is still open. A gate also closes when another host of its platform is throttled, and its
   * queue is not notified of that.
   */
  private firstOpen(queues: Set<HostQueue>): HostQueue | undefined {
    for (const queue of queues) {
      if (queue.gate.opensAt > performance.now()) this.reschedule(queue);
      if (queues.has(queue)) return queue;
    }
    return undefined;
  }

  private drop(keep: (job: Job) => boolean): number {
    let dropped = 0;
    for (const queue of this.hosts.values()) dropped += this.dropFrom(queue, keep);
    this.shrink(dropped);
    return dropped;
  }

  private dropFrom(queue: HostQueue, keep: (job: Job) => boolean): number {
    const dropped = PLACES.reduce((sum, place) => sum + queue.jobs[place].retain(keep), 0);
    this.reschedule(queue);
    return dropped;
  }

  private shrink(jobs: number): void {
    this.size -= jobs;
    if (this.size === 0) this.onEmpty();
  }

  /** Puts a host into the sets that fit its present state, and sets its timer. */
  private reschedule(queue: HostQueue): void {
    clearTimeout(queue.timer);
    const { gate } = queue;
    const hasJobs = PLACES.some((place) => queue.jobs[place].size > 0);
    const isUnserved = hasJobs && !gate.isInUse && !gate.isFailing;
    const wait = hasJobs ? gate.opensAt - performance.now() : Infinity;
    setMembership(this.unserved, queue, isUnserved);
    setMembership(this.ready.unserved, queue, wait <= 0 && isUnserved);
    setMembership(this.ready.others, queue, wait <= 0 && !isUnserved);
    setMembership(this.idle, queue, !hasJobs && !gate.isInUse);
    if (wait <= 0) this.onReady();
    else if (wait < Infinity) queue.timer = setTimeout(() => this.reschedule(queue), Math.ceil(wait));
  }

  private queueOf(url: URL): HostQueue {
    const { host } = url;
    const known = this.hosts.get(host);
    if (known) return known;
    this.forgetIdleHosts();
    const { maxRequestsPerMinutePerHost, maxConcurrencyPerHost } = this.settings;
    const perMinute = this.siteConfigs(url)?.maxRequestsPerMinute ?? maxRequestsPerMinutePerHost;
    const intervalMillis = perMinute && MINUTE_MILLIS / perMinute;
    const queue: HostQueue = {
      host,
      gate: new HostGate(intervalMillis, maxConcurrencyPerHost, this.platforms, () => this.reschedule(queue)),
      jobs: { first: new Queue(), inTurn: new Queue(), last: new Queue() },
    };
    this.hosts.set(host, queue);
    return queue;
  }

  private forgetIdleHosts(): void {
    for (const queue of this.idle) {
      // A host whose pause has not ended is kept, so that the pause is not forgotten.
      if (this.idle.size <= REMEMBERED_IDLE_HOSTS || queue.gate.opensAt > performance.now()) return;
      this.idle.delete(queue);
      this.hosts.delete(queue.host);
      this.robots.forget(queue.host);
    }
  }
}

function setMembership<Item>(set: Set<Item>, item: Item, isMember: boolean): void {
  if (isMember) set.add(item);
  else set.delete(item);
}
