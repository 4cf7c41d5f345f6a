import type { CrawlFacts, DepthReport } from '../../output/summary.js';
import type { Note } from '../jobs/step.js';

const MOST_INPUT_PROBLEMS = 1_000;

type NotedFacts = Pick<CrawlFacts, 'discoveryIncomplete' | 'blockedHosts' | 'inputProblems' | 'depth' | 'hints'>;

/** Gathers the run's notes for the summary: the first of each kind for a host, and the first hint on each topic. */
export class Notes {
  private readonly incomplete = new Map<string, string>();
  private readonly incompleteStarts = new Set<string>();
  private readonly blocked = new Map<string, string>();
  private readonly hints = new Map<string, string>();
  private readonly problems: CrawlFacts['inputProblems'] = [];
  private readonly depths = new Map<string, DepthReport>();
  private problemCount = 0;

  add(note: Note): void {
    if (note.kind === 'incomplete') {
      this.incompleteStarts.add(note.inputUrl);
      keepFirst(this.incomplete, note.host, note.reason);
    } else if (note.kind === 'blockedHost') keepFirst(this.blocked, note.host, note.reason);
    else if (note.kind === 'depth') this.depths.set(note.report.inputUrl, note.report);
    else if (note.kind === 'hint') keepFirst(this.hints, note.topic, note.text);
    else if (++this.problemCount <= MOST_INPUT_PROBLEMS) this.problems.push(note.problem);
  }

  isIncomplete(inputUrl: string): boolean {
    return this.incompleteStarts.has(inputUrl);
  }

  /** The latest report on how a start URL is being read. */
  depthOf(inputUrl: string): DepthReport | undefined {
    return this.depths.get(inputUrl);
  }

  isBlocked(host: string): boolean {
    return this.blocked.has(host);
  }

  facts(): NotedFacts {
    const byHost = (reasons: Map<string, string>): { host: string; reason: string }[] =>
      [...reasons].map(([host, reason]) => ({ host, reason }));
    const unlisted = this.problemCount - this.problems.length;
    return {
      discoveryIncomplete: byHost(this.incomplete),
      blockedHosts: byHost(this.blocked),
      inputProblems: this.problems,
      ...(this.depths.size > 0 && { depth: [...this.depths.values()] }),
      hints: [
        ...this.hints.values(),
        ...(unlisted > 0 ? [`${unlisted} more lines of the URL lists were unusable.`] : []),
      ],
    };
  }
}

function keepFirst(texts: Map<string, string>, key: string, text: string): void {
  if (!texts.has(key)) texts.set(key, text);
}
