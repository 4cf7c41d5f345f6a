import { hostOf, OUTCOMES, type OutcomeName, type PageOutcome, type SkippedOutcome } from '../model/outcome.js';
import { addCounts, zeroCounts } from './counts.js';
import { joinSkipExamples, type SkipExamples, skipExampleOf } from './empty-hosts.js';
import { countPage, type HostCounts, noHostCounts } from './host-counts.js';
import { joinReviewNotes, type ReviewNotes, reviewNotesOf } from './review/review-notes.js';
import { refuseNewerFormat, versionOf } from './stored-format.js';

export interface HostTally {
  counts: HostCounts;
  review: ReviewNotes;
  /** The first release stored none. */
  skipExamples?: SkipExamples;
}

export interface StoredTally {
  formatVersion: number;
  hosts: [string, HostTally][];
}

/** All that a skipped page adds to a tally. */
export interface SkippedCount extends Pick<SkippedOutcome, 'outcome' | 'loadedWith'> {
  host: string;
}

/** What a run's pages add up to. It grows with the number of hosts, not of pages. */
export class Tally {
  readonly hosts = new Map<string, HostTally>();
  readonly outcomes: Record<OutcomeName, number> = zeroCounts(OUTCOMES);

  static fromJSON(stored: StoredTally): Tally {
    refuseNewerFormat('tally', stored.formatVersion, "The run's tally");
    return new Tally().addHosts(stored.hosts);
  }

  add(page: PageOutcome): void {
    const host = this.host(hostOf(page));
    this.outcomes[page.outcome]++;
    countPage(host.counts, page);
    host.skipExamples = joinSkipExamples(host.skipExamples, skipExampleOf(page));
    const notes = reviewNotesOf(page);
    if (notes) host.review = joinReviewNotes(host.review, notes);
  }

  /** The rows stored, over all hosts. */
  rows(): HostCounts['rows'] {
    return [...this.hosts.values()].reduce((rows, { counts }) => addCounts(rows, counts.rows), {
      accepted: 0,
      quarantined: 0,
    });
  }

  /** Takes back the count of a skipped page that will be requested again. */
  removeSkipped({ host, outcome, loadedWith }: SkippedCount): void {
    const { counts } = this.host(host);
    this.outcomes[outcome]--;
    counts.outcomes[outcome]--;
    if (loadedWith) counts.loadedWith[loadedWith]--;
  }

  merge(other: Tally): this {
    return this.addHosts(other.hosts);
  }

  toJSON(): StoredTally {
    return { formatVersion: versionOf('tally'), hosts: [...this.hosts] };
  }

  private addHosts(hosts: Iterable<[string, HostTally]>): this {
    for (const [name, { counts, review, skipExamples }] of hosts) {
      const host = this.host(name);
      addCounts(this.outcomes, counts.outcomes);
      addCounts(host.counts, counts);
      host.review = joinReviewNotes(host.review, review);
      host.skipExamples = joinSkipExamples(host.skipExamples, skipExamples);
    }
    return this;
  }

  private host(name: string): HostTally {
    const host = this.hosts.get(name) ?? { counts: noHostCounts(), review: { patterns: [], samples: [] } };
    this.hosts.set(name, host);
    return host;
  }
}
