const TRACKING_PARAMETER =
  /^(utm_\w*|mc_[ce]id|[gd]clid|gclsrc|[gw]braid|gad_\w+|fbclid|msclkid|ttclid|twclid|yclid|igshid|srsltid|_ga|_gl|_hs\w+|_pos|_sid|_ss|_psq|_fid|pr_\w+|pk_\w+|mtm_\w+|spm|ref|ref_|referrer|affiliate|aff_?id|awc|irclickid|cjevent|campaign|source|phpsessid|jsessionid|aspsessionid\w*|sessionid|session_id|session|sessid|sid|oscsid|zenid|cfid|cftoken)$/i;

/** A copy without tracking and session parameters. */
export function withoutTracking(url: URL): URL {
  const clean = new URL(url);
  if (clean.pathname.includes(';')) clean.pathname = clean.pathname.replace(/;jsessionid=[^/]*/i, '');
  for (const name of [...clean.searchParams.keys()]) {
    if (TRACKING_PARAMETER.test(name) && !namesScriptsPage(url, name)) clean.searchParams.delete(name);
  }
  return clean;
}

/** In `fiche.php?ref=123` the parameter is the product's reference, not a referrer. */
function namesScriptsPage(url: URL, name: string): boolean {
  const value = url.searchParams.get(name) ?? '';
  return (
    /^(ref|sid)$/i.test(name) &&
    /\d/.test(value) &&
    value.length < 20 &&
    /(\.(php|aspx?|jsp|cfm)|\/(produit|product|fiche|article|item))$/i.test(url.pathname)
  );
}

const LONGEST_URL = 4_096;

/** An absolute http(s) URL, or `null`. */
export function resolveUrl(reference: string | undefined, base: URL): URL | null {
  const trimmed = reference?.trim();
  if (!trimmed || trimmed.length > LONGEST_URL) return null;
  const url = URL.parse(trimmed, base.href);
  return url?.protocol === 'https:' || url?.protocol === 'http:' ? url : null;
}

export function decodeUrlPart(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** The path's segments, decoded and in lower case. */
export function segmentsOf(url: URL): string[] {
  return decodeUrlPart(url.pathname).toLowerCase().split('/').filter(Boolean);
}

const HASH_ROUTE = /^#[!/]/;

/** The fragment, if a single-page shop uses it as a path. */
export function routeOf({ hash }: URL): string {
  return HASH_ROUTE.test(hash) ? hash : '';
}

const HOME_SEGMENT = /^([a-z]{2}([-_][a-z]{2})?|(index|default|home)(\.\w+)?)$/;

/** The site's root, also under a language or country prefix. */
export function isHomePage(url: URL): boolean {
  const segments = segmentsOf(url);
  return (
    segments.length <= 2 && segments.every((segment) => HOME_SEGMENT.test(segment)) && !withoutTracking(url).search
  );
}
