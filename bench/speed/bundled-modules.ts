import { readFileSync } from 'node:fs';

/** The modules behind the URLs that a process loaded. A file of the bundle names its modules in comments. */
export function modulesIn(urls: readonly string[]): string[] {
  return [...new Set(urls)].flatMap((url) =>
    url.includes('/dist/') && !url.includes('/node_modules/')
      ? (readFileSync(new URL(url), 'utf8').match(/(?<=^\/\/ )build\/\S+/gm) ?? [])
      : url,
  );
}
