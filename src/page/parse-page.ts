import { type Element, Text } from 'domhandler';
import { forgetTokens } from '../values/wording.js';
import { parseHtml } from './html/parse-html.js';
import { composeShadowRoots } from './html/shadow-roots.js';
import type { ElementListener } from './html/start-tags.js';
import { findLocale, findRegions, regionOf } from './locale.js';
import { elementsNamed, type Page } from './page.js';
import { textOf } from './text.js';
import { closest, orderOf } from './tree.js';
import { resolveUrl } from './urls.js';

const SHORTEST_JSON_ATTRIBUTE = 20;
const OPENS_LIKE_JSON = /^\s*(\{\s*["'\w]|\[\s*\{)/;
/** A `<title>` with an `<svg>` among this many ancestors is a drawing's, not the page's. */
const SVG_TITLE_LEVELS = 3;
/** The length of `data-id`, which does not say what it identifies. */
export const BARE_ID_ATTRIBUTE_LENGTH = 7;
const LONGEST_TITLE = 500;

const ID_ATTRIBUTE = /^data-.*(id|no|number|code|product|asin)$/;

type AttributeIndex = Pick<Page, 'byId' | 'jsonAttributes' | 'idHolders' | 'itemScopes' | 'typedResources'>;

/** Parses a page once and indexes it in one pass. `configuredLocale` outranks what the page says. */
export function parsePage(html: string, url: URL, configuredLocale?: string): Page {
  forgetTokens();
  const attributes: AttributeIndex = {
    byId: new Map(),
    jsonAttributes: [],
    idHolders: [],
    itemScopes: [],
    typedResources: [],
  };
  const tree = parseHtml(html, (name, value) => indexerFor(attributes, name, value));
  if (composeShadowRoots(tree)) restoreOrder(attributes);
  const page: Page = {
    url,
    ...tree,
    ...attributes,
    baseUrl: url,
    canonicalUrl: null,
    locale: null,
    regions: [],
    title: '',
    meta: new Map(),
    scripts: [],
    externalScriptCount: 0,
    anchors: [],
    links: [],
    headings: [],
    styledZones: new Map(),
    derived: new Map(),
  };
  indexByTag(page);
  const canonicalLink = page.links.find((link) => link.attribs.rel?.trim().toLowerCase() === 'canonical');
  page.canonicalUrl = resolveUrl(canonicalLink?.attribs.href, page.baseUrl);

  const root = elementsNamed(page, 'html')[0];
  const languageTags = [
    configuredLocale,
    root?.attribs.lang ?? root?.attribs['xml:lang'],
    page.meta.get('og:locale')?.[0],
    page.meta.get('content-language')?.[0],
  ];
  const configuredRegion = regionOf(configuredLocale);
  page.regions = configuredRegion ? [configuredRegion] : findRegions(url, languageTags);
  page.locale = findLocale(languageTags, page.regions);
  return page;
}

function restoreOrder({ jsonAttributes, idHolders, itemScopes, typedResources }: AttributeIndex): void {
  for (const elements of [idHolders, itemScopes, typedResources]) elements.sort((a, b) => orderOf(a) - orderOf(b));
  jsonAttributes.sort((a, b) => orderOf(a.element) - orderOf(b.element));
}

function indexByTag(page: Page): void {
  const withHref = (name: string): Element[] =>
    elementsNamed(page, name).filter(({ attribs }) => attribs.href !== undefined);
  page.anchors = withHref('a');
  page.links = withHref('link');
  page.headings = elementsNamed(page, 'h1', 'h2');
  page.baseUrl = resolveUrl(withHref('base')[0]?.attribs.href, page.url) ?? page.url;
  const title = elementsNamed(page, 'title').find(
    (element) => element.children.length > 0 && !closest(element, ({ name }) => name === 'svg', SVG_TITLE_LEVELS),
  );
  page.title = title ? textOf(title, { limit: LONGEST_TITLE }) : '';
  for (const { attribs } of elementsNamed(page, 'meta')) indexMeta(page, attribs);
  for (const script of elementsNamed(page, 'script')) indexScript(page, script);
}

function indexMeta(page: Page, attribs: Element['attribs']): void {
  const key = (attribs.property ?? attribs.name ?? attribs['http-equiv'])?.trim().toLowerCase();
  const content = (attribs.content ?? attribs.value)?.trim();
  if (!key || !content) return;
  const known = page.meta.get(key);
  if (known) known.push(content);
  else page.meta.set(key, [content]);
}

function indexScript(page: Page, element: Element): void {
  const { src, type = '', id = '' } = element.attribs;
  const [body] = element.children;
  if (src) page.externalScriptCount++;
  if (body instanceof Text) page.scripts.push({ type: type.trim().toLowerCase(), id, text: body.data, element });
}

/** What adds an element with this attribute to the index, if it belongs there. */
function indexerFor(index: AttributeIndex, name: string, text: string): ElementListener | undefined {
  if (name === 'class' || name === 'href' || name === 'src') return undefined;
  if (name === 'id') return (element) => index.byId.has(text) || index.byId.set(text, element);
  if (name === 'itemscope') return (element) => index.itemScopes.push(element);
  if (name === 'typeof') return (element) => index.typedResources.push(element);
  if (text.length >= SHORTEST_JSON_ATTRIBUTE && OPENS_LIKE_JSON.test(text))
    return (element) => index.jsonAttributes.push({ name, text, element });
  if (name.length > BARE_ID_ATTRIBUTE_LENGTH && ID_ATTRIBUTE.test(name))
    return (element) => index.idHolders.at(-1) === element || index.idHolders.push(element);
  return undefined;
}
