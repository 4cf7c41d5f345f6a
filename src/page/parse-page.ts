import { type Element, Text } from 'domhandler';
import { findLocale, findRegions, regionOf } from './locale.js';
import type { Page } from './page.js';
import { textOf } from './text.js';
import { closest } from './tree.js';
import { buildTree } from './tree-builder.js';
import { resolveUrl } from './urls.js';

const SHORTEST_JSON_ATTRIBUTE = 20;
const OPENS_LIKE_JSON = /^\s*(\{\s*["'\w]|\[\s*\{)/;

/** Parses a page once and indexes it in one pass. `configuredLocale` outranks what the page says. */
export function parsePage(html: string, url: URL, configuredLocale?: string): Page {
  const page: Page = {
    ...buildTree(html),
    url,
    baseUrl: url,
    canonicalUrl: null,
    locale: null,
    regions: [],
    title: '',
    byId: new Map(),
    meta: new Map(),
    scripts: [],
    externalScriptCount: 0,
    jsonAttributes: [],
    anchors: [],
    links: [],
    headings: [],
    itemScopes: [],
    typedResources: [],
  };
  for (const element of page.elements) {
    indexByName(page, element);
    indexByAttributes(page, element);
  }
  const canonicalLink = page.links.find((link) => link.attribs.rel?.trim().toLowerCase() === 'canonical');
  page.canonicalUrl = resolveUrl(canonicalLink?.attribs.href, page.baseUrl);

  const root = page.elements.find((element) => element.name === 'html');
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

function indexByName(page: Page, element: Element): void {
  const { attribs } = element;
  switch (element.name) {
    case 'a':
      if (attribs.href !== undefined) page.anchors.push(element);
      break;
    case 'link':
      if (attribs.href !== undefined) page.links.push(element);
      break;
    case 'h1':
    case 'h2':
      page.headings.push(element);
      break;
    case 'meta':
      indexMeta(page, attribs);
      break;
    case 'script':
      indexScript(page, element);
      break;
    case 'title':
      if (!page.title && !closest(element, ({ name }) => name === 'svg', 3))
        page.title = textOf(element, { limit: 500 });
      break;
    case 'base':
      if (page.baseUrl === page.url) page.baseUrl = resolveUrl(attribs.href, page.url) ?? page.url;
      break;
  }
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

function indexByAttributes(page: Page, element: Element): void {
  for (const name in element.attribs) {
    const text = element.attribs[name] as string;
    if (name === 'class') continue;
    if (name === 'id') {
      if (!page.byId.has(text)) page.byId.set(text, element);
    } else if (name === 'itemscope') page.itemScopes.push(element);
    else if (name === 'typeof') page.typedResources.push(element);
    else if (text.length >= SHORTEST_JSON_ATTRIBUTE && OPENS_LIKE_JSON.test(text)) {
      page.jsonAttributes.push({ name, text, element });
    }
  }
}
