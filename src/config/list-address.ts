const GOOGLE_SHEET = /^(https:\/\/docs\.google\.com\/spreadsheets\/)(?:u\/\d+\/)?(d\/(e\/)?[\w-]+)\/?([a-z]*)/;

/** The address that downloads a list. A link to a Google Sheet becomes that of its CSV, for the tab that it shows. */
export function downloadAddressOf(url: string): string {
  const [, site, sheet, isPublished, view] = GOOGLE_SHEET.exec(url) ?? [];
  if (!sheet || view === 'export' || view === 'gviz' || /[?&]output=[ct]sv\b/.test(url)) return url;
  const tab = /[?&#]gid=(\d+)/.exec(url)?.[1];
  const download = isPublished ? 'pub?output=csv' : 'gviz/tq?tqx=out:csv';
  return `${site}${sheet}/${download}${tab ? `&gid=${tab}` : ''}`;
}
