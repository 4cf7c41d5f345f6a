// Scripts that run in the page. They are strings, since a compiler may make a function call helpers that the page
// lacks.

/** A timer that is set for longer than this is not waited for. */
const LONGEST_TIMER_MILLIS = 15_000;
const LONGEST_LABEL = 60;
const MOST_CONTROLS = 300;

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
    if (millis > ${LONGEST_TIMER_MILLIS}) return start(run, millis, ...rest);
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
 * The document, with its open shadow roots written as declarative ones. It is cut one character past the limit, so that
 * a page that has grown too large is refused without being copied whole out of the browser.
 */
export const pageHtml = (limit: number): string => `(() => {
  const html = document.documentElement;
  const shadowRoots = __shelfvote.roots().slice(1);
  if (shadowRoots.length === 0 || !html.getHTML) return html.outerHTML;
  return html.cloneNode().outerHTML.replace(/<\\/html>$/, '') + html.getHTML({ shadowRoots }) + '</html>';
})().slice(0, ${limit + 1})`;

const ALL_LINKS = `__shelfvote.roots().flatMap((root) => [...root.querySelectorAll('a[href]')]).map(({ href }) => href)`;

/** The addresses of the links that have come since the last call. */
export const NEW_LINKS = `(() => {
  const known = (__shelfvote.links ??= new Set());
  return ${ALL_LINKS}.filter((href) => !known.has(href) && known.add(href));
})()`;

/**
 * Puts back the links that the page has removed, as a pager does with the last page's and a long list does with those
 * that scroll out of view.
 */
export const restoreLinks = (hrefs: string[], holderAttribute: string): string => `(() => {
  const present = new Set(${ALL_LINKS});
  const holder = (document.querySelector('main') ?? document.body).appendChild(document.createElement('div'));
  holder.setAttribute(${JSON.stringify(holderAttribute)}, '');
  for (const href of ${JSON.stringify(hrefs)}) {
    if (!present.has(href)) holder.appendChild(document.createElement('a')).href = href;
  }
})()`;

export interface Control {
  label: string;
  isPagerControl: boolean;
}

export interface Controls {
  controls: Control[];
  /** The number that a pager marks as the current page's. */
  markedPage: number | null;
}

/**
 * Scrolls to the end, and gives the controls that could be pressed. It starts at the top and stops for a frame at each
 * of the last screens, so that the page notices the end of its grid even above a tall footer.
 */
export const SCROLL_AND_LIST_CONTROLS = `(async () => {
  const end = document.documentElement.scrollHeight;
  for (const top of [0, ...[4, 3, 2, 1].map((screens) => end - screens * innerHeight).filter((top) => top > 0)]) {
    scrollTo({ top, behavior: 'instant' });
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  }
  const PAGER = ['pagin', 'pager', 'paging'].flatMap((name) => ['class', 'id', 'aria-label'].map((key) => '[' + key + '*=' + name + ' i]:not(body, html)')).join();
  const labelOf = (control) => (control.innerText || control.value || control.ariaLabel || control.title || '').trim().slice(0, ${LONGEST_LABEL});
  const controls = document.querySelectorAll('button, [role=button], input[type=button], input[type=submit], a:not([href]), a[href=""], a[href^="#"], a[href^="javascript:"], :is(' + PAGER + ') :is(label, [onclick], [data-page])');
  const isUsable = (control) => !control.disabled && control.offsetParent !== null && !control.closest('.disabled, [aria-disabled=true], .carousel, .swiper, .slick-slider');
  __shelfvote.controls = [...controls].filter(isUsable).slice(-${MOST_CONTROLS});
  const isPagerControl = (control) => control.closest(PAGER) !== null || /pag/i.test(control.getAttribute('onclick') + control.getAttribute('href') + Object.keys(control.dataset));
  const marked = [...document.querySelectorAll(':is(' + PAGER + ') :is(.active, .current, .selected, [aria-current]:not([aria-current=false]), strong, b)')].map(labelOf).find((label) => /^\\d+$/.test(label));
  return {
    controls: __shelfvote.controls.map((control) => ({ label: labelOf(control), isPagerControl: isPagerControl(control) })),
    markedPage: marked ? Number(marked) : null,
  };
})()`;

export const pressControl = (index: number): string => `__shelfvote.controls[${index}].click()`;
