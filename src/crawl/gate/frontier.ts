import type { Input } from '../../config/input.js';
import type { Attempt, Job } from '../jobs/job.js';
import { Queue } from '../jobs/queue.js';
import type { SiteConfigs } from '../run/site-configs.js';
import { HostGate, type Pass } from './host-gate.js';
import type { Robots } from './robots.js';

/** A job's turn at its host. It lasts until `Frontier.leave`. */
export interface Visit {
  job: Job;
  attempt: Attempt;
  isFirst: boolean;
  /** The turn is for the host's robots.txt, and the job waits for another. */
  isForRobots: boolean;
  gate: HostGate;
  pass: Pass;
}

/** A redirect goes on first. A retry goes last, so that one bad page does not look like a bad host. */
const PLACES = ['first', 'inTurn', 'last'] as const;
export type Place = (typeof PLACES)[number];

interface HostLine {
  gate: HostGate;
  queues: Record<Place, Queue<Job>>;
  timer?: NodeJS.Timeout;
}

/**
 * The jobs waiting for their hosts. Each host has its own line and timer, and hosts whose gates are open take turns,
 * so a slow one holds up no other and waiting costs nothing.
 */
export class Frontier {
  /** Jobs waiting or under way. */
  size = 0;
  /** Called when a job may be taken. */
  onReady = (): void => {};
  private readonly lines = new Map<string, HostLine>();
  private readonly ready = new Set<HostLine>();
  private readonly delays = new Set<NodeJS.Timeout>();
  private onEmpty = (): void => {};
  private isClosed = false;

  constructor(
    private readonly input: Input,
    private readonly siteConfigs: SiteConfigs,
    private readonly robots: Robots,
  ) {}

  get hasReady(): boolean {
    return this.ready.size > 0;
  }

  add(job: Job, place: Place = 'inTurn'): void {
    if (this.isClosed) return;
    const line = this.lineOf(job.attempt?.url ?? new URL(job.url));
    this.size++;
    line.queues[place].push(job);
    this.review(line);
  }

  addLater(job: Job, millis: number): void {
    if (this.isClosed) return;
    this.size++;
    const delay = setTimeout(() => {
      this.delays.delete(delay);
      this.size--;
      this.add(job, 'last');
    }, millis);
    this.delays.add(delay);
  }

  take(): Visit | null {
    const [line] = this.ready;
    const job =
      line &&
      PLACES.map((place) => line.queues[place])
        .find(({ size }) => size > 0)
        ?.takeFirst();
    if (!line || !job) return null;
    const isFirst = !job.attempt;
    job.attempt ??= { url: new URL(job.url), redirects: 0, failures: 0, throttles: 0 };
    const { attempt } = job;
    const isForRobots = job.kind !== 'list' && this.robots.mustLoad(attempt.url);
    const pass = line.gate.enter(isForRobots);
    this.ready.delete(line);
    this.review(line);
    return { job, attempt, isFirst, isForRobots, gate: line.gate, pass };
  }

  /** Ends a visit. What follows from it must have been added by now, or the frontier may seem finished. */
  leave({ pass }: Visit): void {
    pass.release();
    this.shrink(1);
  }

  /** Drops the waiting jobs that have not had a turn yet, and gives their number. */
  dropUnbegun(): number {
    return this.drop((job) => job.attempt !== undefined);
  }

  /** Drops every waiting job and takes no more. */
  close(): number {
    this.isClosed = true;
    for (const delay of this.delays) clearTimeout(delay);
    const delayed = this.delays.size;
    this.delays.clear();
    this.size -= delayed;
    return delayed + this.drop(() => false);
  }

  whenEmpty(): Promise<void> {
    return this.size === 0 ? Promise.resolve() : new Promise((resolve) => (this.onEmpty = resolve));
  }

  private drop(keep: (job: Job) => boolean): number {
    let dropped = 0;
    for (const line of this.lines.values()) {
      for (const place of PLACES) dropped += line.queues[place].retain(keep);
      this.review(line);
    }
    this.shrink(dropped);
    return dropped;
  }

  private shrink(jobs: number): void {
    this.size -= jobs;
    if (this.size === 0) this.onEmpty();
  }

  private review(line: HostLine): void {
    clearTimeout(line.timer);
    const hasJobs = PLACES.some((place) => line.queues[place].size > 0);
    const wait = hasJobs ? line.gate.opensAt - performance.now() : Infinity;
    if (wait > 0) {
      this.ready.delete(line);
      if (wait < Infinity) line.timer = setTimeout(() => this.review(line), Math.ceil(wait));
    } else if (!this.ready.has(line)) {
      this.ready.add(line);
      this.onReady();
    }
  }

  private lineOf(url: URL): HostLine {
    const known = this.lines.get(url.host);
    if (known) return known;
    const perMinute = this.siteConfigs(url)?.maxRequestsPerMinute ?? this.input.maxRequestsPerMinutePerHost;
    const line: HostLine = {
      gate: new HostGate(perMinute && 60_000 / perMinute, this.input.maxConcurrencyPerHost, () => this.review(line)),
      queues: { first: new Queue(), inTurn: new Queue(), last: new Queue() },
    };
    this.lines.set(url.host, line);
    return line;
  }
}
