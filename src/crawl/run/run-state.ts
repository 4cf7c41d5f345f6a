import type { Input } from '../../config/input.js';
import type { PageOutcome } from '../../model/outcome.js';
import type { StopReason } from '../../output/summary.js';
import type { Discovery } from '../discovery/discovery.js';
import { upgradeReport } from '../discovery/report-version-1.js';
import { isNamedLikeSitemap } from '../discovery/sitemap.js';
import type { Frontier } from '../gate/frontier.js';
import { isPageJob, type Job } from '../jobs/job.js';
import type { Step } from '../jobs/step.js';
import type { Witnesses } from '../witnesses/witnesses.js';
import type { FinishedPage } from '../writer/ledger.js';
import { rowsOf } from '../writer/page-rows.js';
import type { Writer } from '../writer/writer.js';
import type { Notes } from './notes.js';

export interface RunParts {
  input: Input;
  frontier: Frontier;
  notes: Notes;
  writer: Writer;
  witnesses: Witnesses;
  /** `null` in products mode. */
  discovery: Discovery | null;
  affordableRows: number;
  /** Cancels the requests and renderings under way. */
  cancelWork(): void;
  /** Called for each job that ends in this process. */
  onSettled(job: Job, outcome: PageOutcome | undefined): void;
}

/** Which jobs are done and which products are stored, and whether the run may go on. */
export class RunState {
  stopReason: StopReason = 'finished';
  /** Why the run failed, if it did. */
  failure: unknown;
  isStopped = false;
  private readonly knownJobs = new Set<string>();
  /** From each id or fingerprint to the id of the record that has it. */
  private readonly claims = new Map<string, string>();
  private readonly marks = new Map<string, number>();
  private products = 0;
  private pagesBegun = 0;
  private acceptedRows = 0;

  constructor(private readonly parts: RunParts) {}

  /** Applies a step of an earlier process. */
  replay(step: Step): void {
    this.knownJobs.add(step.done);
    if (step.isUnloaded) this.pagesBegun--;
    if (step.productId) this.claim(step.productId, step.claims ?? [], step.marks);
    this.apply(step);
  }

  /** Starts from the pages that an earlier process finished. Records that needed no page were taken off in `replay`. */
  countPages(pages: number): void {
    this.pagesBegun += pages;
  }

  /** Starts from the accepted rows that an earlier process stored. */
  countRows(rows: number): void {
    this.acceptedRows = rows;
  }

  /** Gives `false` for a job that is done or waiting already. One that a limit keeps out is left for a later resume. */
  enqueue(job: Job): boolean {
    if (this.knownJobs.has(job.key)) return false;
    this.knownJobs.add(job.key);
    const limit = this.limitReached();
    if (!limit) this.parts.frontier.add(job);
    else if (this.stopReason === 'finished') this.stopReason = limit;
    return true;
  }

  /** Whether the job is done or waiting. */
  isKnown(job: Job): boolean {
    return this.knownJobs.has(job.key);
  }

  /** Registers a job that will be settled without a request. */
  markKnown(job: Job): void {
    this.knownJobs.add(job.key);
  }

  /** Counts a job's first turn against `maxPages`. */
  begin(job: Job): void {
    const { input, frontier, discovery } = this.parts;
    if (job.probe || !isPageJob(job) || (discovery && isNamedLikeSitemap(new URL(job.url)))) return;
    if (++this.pagesBegun === input.maxPages && frontier.dropUnbegun() > 0) this.stopReason = 'maxPages';
  }

  /** The id of the stored record that has this id or fingerprint. */
  holderOf(claim: string): string | undefined {
    return this.claims.get(claim);
  }

  /**
   * The hashes of the name and SKU of the stored record with this id, which show whether another record is a different
   * product.
   */
  storedMarksOf(id: string): number | undefined {
    return this.marks.get(id);
  }

  /** Reserves a record's place before anything is awaited, which keeps `maxProducts` exact. */
  claim(productId: string, others: readonly string[], marks?: number): void {
    this.products++;
    if (marks !== undefined) this.marks.set(productId, marks);
    for (const claim of [productId, ...others]) if (!this.claims.has(claim)) this.claims.set(claim, productId);
  }

  get productsLeft(): number {
    return (this.parts.input.maxProducts ?? Infinity) - this.products;
  }

  get hasAllProducts(): boolean {
    return this.productsLeft <= 0;
  }

  /** Ends a job: its step and its page's outcome are stored together. */
  settle(job: Job, changes: Omit<Step, 'done'>, page?: FinishedPage): void {
    const { discovery, frontier } = this.parts;
    if (!this.addStep({ done: job.key, ...changes }, page)) return;
    this.parts.onSettled(job, page?.outcome);
    discovery?.finish(job);
    if (this.hasAllProducts && frontier.size > 1) this.stop('maxProducts');
  }

  /** Stores a step and applies it. Gives `false` if the cost limit keeps it out. */
  addStep(changes: Step, page?: FinishedPage): boolean {
    if (!this.chargeRows(page)) return false;
    const step = { ...changes, witnessed: this.parts.witnesses.withUnsavedPrices(changes.witnessed) };
    this.parts.writer.add(step, page);
    this.apply(step);
    return true;
  }

  /** Records that need no request could otherwise come faster than they are stored. */
  async whenWriterHasRoom(): Promise<void> {
    if (this.parts.writer.isBehind) await this.parts.writer.drain();
  }

  stop(reason: StopReason): void {
    if (this.isStopped) return;
    [this.isStopped, this.stopReason] = [true, reason];
    this.parts.frontier.close();
    this.parts.cancelWork();
  }

  fail(error: unknown): void {
    this.stop('failed');
    if (this.stopReason !== 'failed' || this.failure === undefined) [this.stopReason, this.failure] = ['failed', error];
  }

  /** A page whose rows the cost limit does not cover stays undone, so that a run resumed under a higher one loads it. */
  private chargeRows(page: FinishedPage | undefined): boolean {
    if (page) this.acceptedRows += rowsOf(page.outcome).filter(({ dataset }) => dataset === 'accepted').length;
    if (this.acceptedRows <= this.parts.affordableRows) return true;
    this.stop('costLimit');
    return false;
  }

  private apply({ report, lesson, witnessed, notes = [] }: Step): void {
    if (witnessed) this.parts.witnesses.apply(witnessed);
    const learnt = report ?? (lesson && upgradeReport(lesson));
    if (learnt) this.parts.discovery?.learn(learnt);
    for (const note of notes) this.parts.notes.add(note);
  }

  limitReached(): StopReason | null {
    if (this.hasAllProducts) return 'maxProducts';
    return this.pagesBegun >= (this.parts.input.maxPages ?? Infinity) ? 'maxPages' : null;
  }
}
