import { metricFamily, type Sample } from '../output/prometheus.js';

/** Counts for `/metrics`. No label holds a caller's text, so their number stays small however long the server runs. */
export class ServiceMetrics {
  private readonly answers = new Map<string, { labels: Record<string, string>; count: number; secs: number }>();
  private readonly extractions = new Map([
    ['accepted', 0],
    ['quarantined', 0],
    ['not-a-product', 0],
  ]);

  countAnswer(labels: { route: string; method: string; status: string }, secs: number): void {
    const key = Object.values(labels).join(' ');
    const total = this.answers.get(key) ?? { labels, count: 0, secs: 0 };
    this.answers.set(key, { labels, count: total.count + 1, secs: total.secs + secs });
  }

  countExtraction(status: string): void {
    this.extractions.set(status, (this.extractions.get(status) ?? 0) + 1);
  }

  render(openCalls: number): string {
    const answers = (figure: 'count' | 'secs'): Sample[] =>
      [...this.answers.values()].map((total) => [total.labels, total[figure]]);
    return [
      metricFamily('http_requests_total', 'Calls answered.', answers('count')),
      metricFamily('http_request_seconds_total', 'Time taken to answer them.', answers('secs')),
      metricFamily(
        'extractions_total',
        'Extractions by status.',
        [...this.extractions].map(([status, count]) => [{ status }, count]),
      ),
      metricFamily('open_calls', 'Calls under way or waiting.', [[{}, openCalls]]),
      metricFamily('resident_memory_bytes', 'Memory of the process, with its threads.', [
        [{}, process.memoryUsage.rss()],
      ]),
    ].join('');
  }
}
