import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { decodeBuffer } from 'encoding-sniffer';
import { parse } from 'tldts';
import { FIELDS, type Field } from '../../src/model/fields.js';

/** A field's label lists its acceptable values. An empty list means truly absent; a missing key is not scored. */
export type Label = { url: string; kind: string; variantCount?: number; note?: string } & {
  [field in Field]?: unknown[];
};

export type Answer = { [field in Field]?: unknown };

/** A fault in what the user gave, to be shown without a stack. */
export class CorpusError extends Error {}

export function readLabels(folder: string): [id: string, label: Label][] {
  const file = join(folder, 'labels.json');
  if (!existsSync(file)) throw new CorpusError(`${folder} has neither labels.json nor prices.jsonl.`);
  const labels = Object.entries(parseJson(readText(file), file) as Record<string, Label>);
  for (const [id, label] of labels) {
    if (!URL.canParse(label?.url) || typeof label.kind !== 'string') {
      throw new CorpusError(`${file}: "${id}" needs a url and a kind.`);
    }
    const field = FIELDS.find((name) => name in label && !Array.isArray(label[name]));
    if (field) throw new CorpusError(`${file}: the ${field} of "${id}" must be a list of acceptable values.`);
  }
  return labels;
}

/** Other extractors' answers: name, then page id. */
export function readPeers(folder: string): Record<string, Record<string, Answer>> {
  const file = join(folder, 'peers.json');
  return existsSync(file) ? (parseJson(readText(file), file) as Record<string, Record<string, Answer>>) : {};
}

/** Pages were mostly saved as UTF-8 whatever their meta tag says, so they are decoded here. */
export function readSavedPage(folder: string, id: string): string {
  const file = [`${id}.html.gz`, `${id}.html`].map((name) => join(folder, 'pages', name)).find(existsSync);
  if (!file) throw new CorpusError(`${folder} has a label for "${id}" but no pages/${id}.html.gz.`);
  const bytes = file.endsWith('.gz') ? gunzipSync(readFileSync(file)) : readFileSync(file);
  return decodeBuffer(bytes, { userEncoding: isUtf8(bytes) ? 'utf-8' : 'windows-1252' });
}

/** Without its suffix, so that a shop's national sites stay together. */
export function shopNameOf(url: string): string {
  const { domainWithoutSuffix, hostname } = parse(url);
  return domainWithoutSuffix ?? hostname ?? url;
}

/** A third of the shops, by a hash of the name. */
export function isSetAside(url: string): boolean {
  return createHash('sha256').update(shopNameOf(url)).digest().readUInt32BE(0) % 3 === 0;
}

export function readText(file: string): string {
  const bytes = readFileSync(file);
  return decodeBuffer(bytes, { userEncoding: isUtf8(bytes) ? 'utf-8' : 'windows-1252' });
}

export function parseJson(text: string, where: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new CorpusError(`${where} is not JSON: ${(error as Error).message}`);
  }
}
