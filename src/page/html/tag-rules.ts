import { intern } from './name-at.js';

/** How HTML treats the elements of one name. Each page has its own. */
export interface TagRules {
  name: string;
  /** It has no content and no end tag, like `img`. */
  isVoid: boolean;
  /** The open elements whose end tags may be left out before it, as an `li`'s is before the next `li`. */
  ends: readonly string[];
  /** Where its content stops, if that content is text even where it looks like tags. */
  rawTextEnd: RegExp | undefined;
  /** Space at its edges is never rendered. */
  isBlock: boolean;
  /** Whether `<tag/>` is a whole element inside it. Where this is undefined, its parent decides. */
  allowsSelfClosing: boolean | undefined;
  /** How many are open, so that a stray end tag costs no search through a deep page. */
  openCount: number;
}

const namesIn = (list: string): string[] => list.split(' ');

const VOID = new Set(
  namesIn('area base basefont br col command embed frame hr img input isindex keygen link meta param source track wbr'),
);
const COMMON_BLOCKS = new Set(namesIn('div li option p td tr ul'));
const XML_ROOTS = new Set(namesIn('svg math'));
const HTML_INSIDE_XML = new Set(namesIn('foreignobject desc title mi mn mo ms mtext annotation-xml'));
const RAW_TEXT_ENDS = new Map(
  namesIn('script style textarea title xmp').map((name) => [name, new RegExp(`</${name}[\\s>/]`, 'gi')]),
);

/** Start tags, and the open elements that each of them ends. */
const IMPLIED_ENDS: [starts: string, ended: string][] = [
  ['p div section article aside main nav header footer address blockquote pre h1 h2 h3 h4 h5 h6 hr', 'p'],
  ['ul ol dl table form fieldset figure figcaption details', 'p'],
  ['li', 'li'],
  ['dt dd', 'dt dd'],
  ['tbody tfoot', 'thead tbody'],
  ['tr', 'tr th td'],
  ['td', 'thead th td'],
  ['th', 'th'],
  ['input select textarea button datalist output', 'input select textarea button datalist optgroup option'],
  ['optgroup', 'optgroup option'],
  ['option', 'option'],
  ['rt rp', 'rt rp'],
  ['body', 'head link script'],
];
const ENDED_BY = new Map(
  IMPLIED_ENDS.flatMap(([starts, ended]) => namesIn(starts).map((name) => [name, namesIn(ended).map(intern)])),
);

/** `name` is in lower case. */
export function rulesOfTag(name: string): TagRules {
  return {
    name: intern(name),
    isVoid: VOID.has(name),
    ends: ENDED_BY.get(name) ?? [],
    rawTextEnd: RAW_TEXT_ENDS.get(name),
    isBlock: COMMON_BLOCKS.has(name),
    allowsSelfClosing: XML_ROOTS.has(name) || (HTML_INSIDE_XML.has(name) ? false : undefined),
    openCount: 0,
  };
}
