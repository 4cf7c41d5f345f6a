import type { CrawlReading, ReadingTask } from '../../extract/read-for-crawl.js';
import type { Validators } from '../../model/outcome.js';
import type { Visit } from '../gate/frontier.js';
import type { Job } from '../jobs/job.js';
import type { HttpResponse } from '../net/http-client.js';
import type { WitnessedReading } from '../witnesses/witnesses.js';
import type { LoadedPage } from './page-outcome.js';
import type { Skip } from './skip.js';

/** What receives the loaded pages: a run, which stores them, or the service, which answers its callers. */
export interface Recipient {
  readonly isStopped: boolean;
  /** What makes the job's request conditional, if anything. */
  validatorsFor(job: Job): Promise<Validators | null>;
  /** Gives `true` if it has dealt with a response that is not to be read as a page, such as a 304 or a sitemap. */
  takeOtherThanPage(visit: Visit, response: HttpResponse): Promise<boolean>;
  /** `plain` is the reading that the browser has already made of the same page. */
  read(visit: Visit, task: ReadingTask, plain?: CrawlReading): Promise<WitnessedReading>;
  /** Gives `true` if it has dealt with a page as HTTP gave it, whatever a browser would add. */
  takesUnrendered?(visit: Visit, page: LoadedPage): boolean;
  takePage(visit: Visit, page: LoadedPage): Promise<void>;
  takeSkip(visit: Visit, skip: Skip): void;
}
