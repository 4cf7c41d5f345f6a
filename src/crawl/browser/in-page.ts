// Scripts that run in the page. They are text, since a compiler may add helpers to a function that the page lacks.

/** Counts changes to the document, and the short timers that may yet make some. */
export const WATCH_PAGE = `(() => {
  if (window === top) try { name = ''; sessionStorage.clear(); } catch {}
  const watch = { changes: 0, timers: new Set() };
  Object.defineProperty(window, '__shelfvote', { value: watch });
  const observer = new MutationObserver(() => watch.changes++);
  const observe = (root) => observer.observe(root, {
    childList: true, characterData: true, subtree: true, attributeFilter: ['content', 'href', 'disabled', 'hidden'],
  });
  observe(document);
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, options);
    if (root.mode === 'open') observe(root);
    return root;
  };
  // The document and its open shadow roots. The parser makes declarative ones without attachShadow.
  watch.roots = () => {
    const roots = [document];
    for (const root of roots) for (const { shadowRoot } of root.querySelectorAll('*')) if (shadowRoot) roots.push(shadowRoot);
    roots.forEach(observe);
    return roots;
  };
  const { setTimeout, setInterval, clearTimeout } = window;
  const track = (start, isOnce) => (run, millis, ...rest) => {
    if (millis > 15000) return start(run, millis, ...rest);
    const id = start(run, millis, ...rest);
    watch.timers.add(id);
    if (isOnce) setTimeout(() => watch.timers.delete(id), millis);
    return id;
  };
  window.setTimeout = track(setTimeout, true);
  window.setInterval = track(setInterval, false);
  window.clearTimeout = window.clearInterval = (id) => { watch.timers.delete(id); clearTimeout(id); };
})()`;

export interface PageState {
  changes: number;
  hasTimers: boolean;
  isParsed: boolean;
  hasSelector: boolean;
}

export const pageState = (selector: string | undefined): string => `({
  changes: __shelfvote.changes,
  hasTimers: __shelfvote.timers.size > 0,
  isParsed: document.readyState !== 'loading',
  hasSelector: ${selector ? `(() => { try { return __shelfvote.roots().some((root) => root.querySelector(${JSON.stringify(selector)})) } catch { return true } })()` : 'true'},
})`;

/**
 * The document, with its open shadow roots written as declarative ones. It is cut one past the limit, so that a page
 * that has grown too large is refused without being carried over whole.
 */
export const pageHtml = (limit: number): string => `(() => {
  const html = document.documentElement;
  const shadowRoots = __shelfvote.roots().slice(1);
  if (shadowRoots.length === 0 || !html.getHTML) return html.outerHTML;
  return html.cloneNode().outerHTML.replace(/<\\/html>$/, '') + html.getHTML({ shadowRoots }) + '</html>';
})().slice(0, ${limit + 1})`;

/** Keeps a copy of each link, since a long list may drop the cards that scroll out of view. Gives their number. */
export const COLLECT_LINKS = `(() => {
  const links = (__shelfvote.links ??= new Map());
  for (const anchor of __shelfvote.roots().flatMap((root) => [...root.querySelectorAll('a[href]')])) {
    if (!links.has(anchor.href)) links.set(anchor.href, anchor.cloneNode(true));
  }
  return links.size;
})()`;

export const RESTORE_LINKS = `(() => {
  const present = new Set(__shelfvote.roots().flatMap((root) => [...root.querySelectorAll('a[href]')]).map(({ href }) => href));
  const holder = (document.querySelector('main') ?? document.body).appendChild(document.createElement('div'));
  for (const [href, anchor] of __shelfvote.links) if (!present.has(href)) holder.append(anchor);
})()`;

/**
 * Scrolls to the end, and gives the labels of the controls that could be pressed. It goes by the top and stops at each
 * of the last screens for a frame, so that the page sees the end of its grid come into view above a tall footer.
 */
export const SCROLL_AND_LIST_CONTROLS = `(async () => {
  const end = document.documentElement.scrollHeight;
  for (const top of [0, ...[4, 3, 2, 1].map((screens) => end - screens * innerHeight).filter((top) => top > 0)]) {
    scrollTo({ top, behavior: 'instant' });
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  }
  const controls = document.querySelectorAll('button, [role=button], input[type=button], a:not([href]), a[href^="#"], a[href^="javascript:"]');
  __shelfvote.controls = [...controls].filter((control) => !control.disabled && control.offsetParent !== null).slice(-300);
  return __shelfvote.controls.map((control) => (control.innerText || control.value || control.ariaLabel || '').trim().slice(0, 60));
})()`;

export const pressControl = (index: number): string => `__shelfvote.controls[${index}].click()`;
