import { Command, CommanderError, Option } from 'commander';
import { VERSION } from '../service/version.js';
import { EXIT_CODE } from '../terminal/exit-code.js';
import { printable } from '../terminal/terminal-text.js';

const INPUT_FLAG = ['--input <file>', 'settings and site configs, as an actor input in JSON'] as const;
const STORAGE_FLAG = ['--storage <dir>', 'where results and state are kept (default: ./storage)'] as const;

const CATALOGUE_FLAG = ['--catalogue-name <name>', 'the name that the crawls were given'] as const;
const OUT_FLAG = ['--out <file>', 'write a .csv or .jsonl file instead of printing'] as const;

const EXAMPLES = `
Examples:
  shelfvote extract https://shop.example/products/kettle --explain
  shelfvote crawl --urls urls.csv --catalogue-name rivals --out prices.csv
  shelfvote crawl https://shop.example/ --mode catalogue --max-products 100
  shelfvote crawl --own our-products.csv --catalogue-name rivals
  shelfvote history 4006381333931 --catalogue-name rivals
  shelfvote replay --input input.json
  shelfvote serve --port 8080

Exit codes: 0 finished, 1 failed or no page could be loaded, 2 bad input, 130 interrupted.`;

/** Runs a command line and gives its exit code. Each command's code is loaded only when it is the one asked for. */
export async function runCommand(args: string[]): Promise<number> {
  let exitCode: number = EXIT_CODE.finished;
  const program = new Command('shelfvote')
    .description("Product records from any shop's URLs, with no per-site code.")
    .version(VERSION)
    .addHelpText('after', EXAMPLES)
    .showHelpAfterError('Add --help for the usage.')
    .configureOutput({ outputError: (text, write) => write(text.split('\n').map(printable).join('\n')) })
    .exitOverride();

  program
    .command('extract')
    .description('read pages and print one extraction a line, as JSON')
    .argument('<page...>', 'a saved file, a URL, or - for standard input')
    .option('--url <url>', "the address that a file was saved from (default: the page's canonical link)")
    .option(...INPUT_FLAG)
    .option('--explain', 'add every candidate, and why it won or lost')
    .option(
      '--catalogue-name <name>',
      "read with the layout and style sheets that this catalogue has of the page's shop",
    )
    .option(...STORAGE_FLAG)
    .addOption(
      new Option('--listing', "print a category page's products and its next page instead").conflicts('explain'),
    )
    .action(async (pages, flags) => {
      exitCode = await (await import('./extract.js')).extract(pages, flags);
    });

  program
    .command('crawl')
    .description('crawl product pages or whole shops, and print the accepted records')
    .argument('[url...]', 'product pages; in catalogue mode a home page, a category or a sitemap')
    .option('--mode <mode>', 'products: only these pages (default); catalogue: every product found from them')
    .option('--depth <depth>', 'in catalogue mode, pages: load every product (default); prices: use feeds and cards')
    .option('--urls <file>', 'a list of URLs as text or CSV, or - for standard input; may be repeated', collect)
    .option('--own <file>', 'your own products as CSV, or its URL: crawl their rivals and say who is cheaper')
    .option(...INPUT_FLAG)
    .option(...STORAGE_FLAG)
    .option('--resume', 'go on with the run that was interrupted in this storage')
    .option('--out <file>', 'write the accepted records to a .csv or .jsonl file instead of printing them')
    .option('--catalogue-name <name>', 'record what changed since the last run with this name')
    .option('--max-products <count>', 'stop at this many products')
    .option('--max-pages <count>', 'stop at this many pages')
    .option('--browser <when>', 'auto: only for pages that need it (default); never; always')
    .action(async (urls, flags) => {
      exitCode = await (await import('./crawl.js')).crawl(urls, flags, args);
    });

  program
    .command('changes')
    .description("print the changes that a catalogue's last run found")
    .requiredOption(...CATALOGUE_FLAG)
    .option('--since <date>', 'all changes since a day, a time or an age, such as 2026-03-01 or 7d')
    .option(...STORAGE_FLAG)
    .option(...OUT_FLAG)
    .action(async (flags) => {
      exitCode = await (await import('./history.js')).changes(flags);
    });

  program
    .command('history')
    .description('print the prices and stock that a product has had, oldest first')
    .argument('<product>', 'its URL, id, SKU or GTIN')
    .requiredOption(...CATALOGUE_FLAG)
    .option(...STORAGE_FLAG)
    .option(...OUT_FLAG)
    .action(async (product, flags) => {
      exitCode = await (await import('./history.js')).history(product, flags);
    });

  program
    .command('replay')
    .description('read the saved quarantined pages again, offline, and say what the settings would release')
    .option(...INPUT_FLAG)
    .option(...STORAGE_FLAG)
    .option(
      '--catalogue-name <name>',
      "the crawl's, so that its shop profiles and last prices count as they would in it",
    )
    .action(async (flags) => {
      exitCode = await (await import('./replay.js')).replayQuarantine(flags);
    });

  program
    .command('serve')
    .description('answer GET and POST /extract and /listing over HTTP')
    .option('--port <number>', 'the port to listen on; 0 takes any free one', '8080')
    .option('--host <address>', 'the address to listen on; any but loopback needs SHELFVOTE_TOKEN', '127.0.0.1')
    .option(...INPUT_FLAG)
    .action(async (flags) => {
      exitCode = await (await import('./serve.js')).serve(flags);
    });

  try {
    await program.parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    return error.exitCode === 0 ? EXIT_CODE.finished : EXIT_CODE.badInput;
  }
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
