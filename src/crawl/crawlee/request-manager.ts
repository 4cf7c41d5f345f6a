import {
  type AddRequestsBatchedResult,
  type IRequestManager,
  Request,
  type RequestQueueOperationInfo,
  type RequestQueueOperationOptions,
  type RequestsLike,
  type Source,
} from '@crawlee/core';
import type { Dictionary, ProcessedRequest } from '@crawlee/types';
import type { Slots } from '../gate/frontier.js';

/** Where a crawler gets its work. The source decides the order and the pace, and the ledger what has been done. */
export interface TaskSource<Task> {
  /** Tasks that are waiting or under way. */
  readonly size: number;
  hasReady(slots: Slots): boolean;
  /** `label` picks the router's handler. */
  take(slots: Slots): { url: string; label?: string; task: Task } | null;
  /** Returns a task that was taken and is not done. */
  putBack(task: Task, forefront: boolean): void;
  /** Takes a URL from `crawler.addRequests`, and says whether it is new. Not every source can. */
  add?(url: string, userData: Dictionary | null): boolean;
}

/**
 * Presents a task source to a crawler as its request queue. Unlike Crawlee's own queue it hands out only what may be
 * sent now, keeps nothing once a request is handled, and stays open while it is empty, until `close`.
 */
export class RequestManager<Task> implements IRequestManager {
  private readonly tasks = new WeakMap<Request, Task>();
  private inProgress = 0;
  private taken = 0;
  private handled = 0;
  private isClosed = false;

  /** `totalSlots` gives the concurrency that autoscaling allows at the moment. */
  constructor(
    private readonly source: TaskSource<Task>,
    private readonly totalSlots: () => number,
  ) {}

  taskOf(request: Request): Task {
    return this.tasks.get(request) as Task;
  }

  close(): void {
    this.isClosed = true;
  }

  async isEmpty(): Promise<boolean> {
    return !this.source.hasReady(this.slots);
  }

  async isFinished(): Promise<boolean> {
    return this.isClosed;
  }

  async handledCount(): Promise<number> {
    return this.handled;
  }

  getTotalCount(): number {
    return this.handled + this.source.size;
  }

  getPendingCount(): number {
    return this.source.size;
  }

  async fetchNextRequest<UserData extends Dictionary = Dictionary>(): Promise<Request<UserData> | null> {
    const next = this.source.take(this.slots);
    if (!next) return null;
    const { url, label, task } = next;
    // Crawlee's navigation would decode the body by its header alone and parse it twice, on the main thread.
    const request = new Request<UserData>({ url, label, uniqueKey: String(this.taken++), skipNavigation: true });
    this.tasks.set(request, task);
    this.inProgress++;
    return request;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Request> {
    for (let request = await this.fetchNextRequest(); request; request = await this.fetchNextRequest()) yield request;
  }

  async markRequestHandled(): Promise<null> {
    this.inProgress--;
    this.handled++;
    return null;
  }

  async reclaimRequest(request: Request, { forefront = false }: RequestQueueOperationOptions = {}): Promise<null> {
    this.inProgress--;
    this.source.putBack(this.taskOf(request), forefront);
    return null;
  }

  async addRequest({ url, userData }: Source): Promise<RequestQueueOperationInfo> {
    if (!url || !this.source.add) throw new Error('This crawler takes no such request.');
    const wasAlreadyPresent = !this.source.add(url, userData ?? null);
    return { requestId: url, uniqueKey: url, wasAlreadyPresent, wasAlreadyHandled: false, forefront: false };
  }

  async addRequestsBatched(requests: RequestsLike): Promise<AddRequestsBatchedResult> {
    const addedRequests: ProcessedRequest[] = [];
    for await (const request of requests) {
      addedRequests.push(await this.addRequest(typeof request === 'string' ? { url: request } : request));
    }
    return { addedRequests, waitForAllRequestsToBeAdded: Promise.resolve([]) };
  }

  private get slots(): Slots {
    const total = this.totalSlots();
    return { total, free: total - this.inProgress };
  }
}
