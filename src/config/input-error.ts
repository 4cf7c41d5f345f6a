export interface InputProblem {
  /** Where it is, such as `siteConfigs[0].currency`. Empty when it concerns the whole input. */
  key: string;
  /** What is wrong and how to mend it. */
  message: string;
}

const MOST_PROBLEMS_SHOWN = 20;

/** Input that cannot be used. It is thrown before any request is made. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly problems: readonly InputProblem[];

  constructor(problems: string | readonly InputProblem[]) {
    const list = typeof problems === 'string' ? [{ key: '', message: problems }] : problems;
    super(describeProblems(list));
    this.problems = list;
  }
}

function describeProblems(problems: readonly InputProblem[]): string {
  const lines = problems
    .slice(0, MOST_PROBLEMS_SHOWN)
    .map(({ key, message }) => (key ? `${key}: ${message}` : message));
  if (problems.length > lines.length) lines.push(`... and ${problems.length - lines.length} more.`);
  return lines.length === 1 ? lines.join('') : [`The input has ${problems.length} problems:`, ...lines].join('\n  ');
}

const LONGEST_QUOTE = 100;

/** A user's text for a message: on one line, cut short, and without the password of a URL. */
export function quote(text: string): string {
  const shown = text.slice(0, 10 * LONGEST_QUOTE).replace(/[^\s/:@]*:(?!\/\/)[^\s/]*@/g, '***@');
  return JSON.stringify(shown.length > LONGEST_QUOTE ? `${shown.slice(0, LONGEST_QUOTE)}...` : shown);
}
