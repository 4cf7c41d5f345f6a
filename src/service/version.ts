import { createRequire } from 'node:module';

/** The package's version. It has a module of its own so that `shelfvote --version` does not load the service. */
export const { version: VERSION } = createRequire(import.meta.url)('shelfvote/package.json') as { version: string };
