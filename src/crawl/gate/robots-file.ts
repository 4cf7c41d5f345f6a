import robotsParserModule from 'robots-parser';

// The package's types describe an ES module, and it is CommonJS.
const robotsParser = robotsParserModule as unknown as typeof robotsParserModule.default;

/** Words of a user agent that name a browser rather than a crawler. */
const BROWSER_WORDS = new Set(['mozilla', 'compatible', 'applewebkit', 'gecko', 'chrome', 'safari', 'firefox']);
const AGENT_LINE = /^[ \t]*user-agent[ \t]*:[ \t]*([\w-]+)/gim;

export interface RobotsFile {
  allows(url: URL): boolean;
  crawlDelaySecs: number;
  sitemaps: string[];
}

/** Reads the group for the crawler named in `userAgent`, else shelfvote's, else the one for all. */
export function parseRobotsFile(text: string, origin: string, userAgent: string): RobotsFile {
  const addressed = new Set([...text.trimStart().matchAll(AGENT_LINE)].map(([, agent = '']) => agent.toLowerCase()));
  const ownNames = userAgent.toLowerCase().match(/[a-z][\w-]*/g) ?? [];
  const agent = ownNames.find((name) => addressed.has(name) && !BROWSER_WORDS.has(name)) ?? 'shelfvote';
  const robots = robotsParser(`${origin}/robots.txt`, withPlainLetters(text));
  return {
    allows: (url) => robots.isAllowed(withPlainLetters(url.href), agent) !== false,
    crawlDelaySecs: Math.max(0, robots.getCrawlDelay(agent) ?? 0),
    sitemaps: robots.getSitemaps(),
  };
}

/** RFC 9309, 2.2.2: `%62` and `b` are the same character, while a reserved one stays encoded. */
function withPlainLetters(text: string): string {
  return text.replace(/%[2-7][\da-f]/gi, (code) => {
    const character = decodeURIComponent(code);
    return /[\w.~-]/.test(character) ? character : code;
  });
}
