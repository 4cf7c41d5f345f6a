import { Parser } from 'htmlparser2';

const MARKUP_ATTRIBUTES =
  /^(?:item(?:scope|type|prop|id|ref)|typeof|property|vocab|prefix|resource|about|datatype|content)$/;

/** The page as a redesign might leave it: no scripts, no product meta tags, no microdata or RDFa. */
export function stripMarkup(html: string): string {
  const parts: string[] = [];
  let copied = 0;
  let scriptStart: number | null = null;
  const replace = (start: number, end: number, text: string) => {
    parts.push(html.slice(copied, start), text);
    copied = end;
  };
  const parser = new Parser(
    {
      onopentag(name, attributes, isImplied) {
        if (isImplied || scriptStart !== null) return;
        const [start, end] = [parser.startIndex, parser.endIndex + 1];
        if (name === 'script') scriptStart = start;
        else if (name === 'meta' && ('property' in attributes || 'itemprop' in attributes)) replace(start, end, '');
        else if (Object.entries(attributes).some(isMarkup)) {
          const kept = Object.entries(attributes).filter((attribute) => !isMarkup(attribute));
          const written = kept.map(([key, value]) => ` ${key}="${value.replaceAll('"', '&quot;')}"`).join('');
          replace(start, end, `<${name}${written}${html[end - 2] === '/' ? '/' : ''}>`);
        }
      },
      onclosetag(name, isImplied) {
        if (name !== 'script' || scriptStart === null) return;
        const close = isImplied ? parser.endIndex : html.indexOf('>', parser.endIndex);
        replace(scriptStart, close === -1 ? html.length : close + 1, '');
        scriptStart = null;
      },
    },
    { decodeEntities: false },
  );
  parser.end(html);
  return parts.join('') + html.slice(copied);
}

/** RDFa also uses `rel`, with a prefixed name. */
function isMarkup([name, value]: [string, string]): boolean {
  return MARKUP_ATTRIBUTES.test(name) || (name === 'rel' && value.includes(':'));
}
