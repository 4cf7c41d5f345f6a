import { type ChildNode, Element, type ParentNode, Text } from 'domhandler';
import { LimitExceeded, PAGE_LIMITS } from '../../model/limits.js';
import { parentOf } from '../tree.js';
import type { Tree } from './tree-builder.js';

/**
 * Puts each declarative shadow root where a browser draws it: in its host, with the host's own children in their
 * slots. The emptied `template` keeps what is not drawn. Returns whether the order of the elements changed.
 */
export function composeShadowRoots(tree: Tree): boolean {
  const rootOfHost = new Map<Element, Element>();
  for (const template of tree.byTag.get('template') ?? []) {
    const host = parentOf(template);
    const mode = template.attribs.shadowrootmode ?? template.attribs.shadowroot ?? '';
    const mayHost = host && host.name !== 'template' && host.name !== 'slot';
    if (mayHost && /^(open|closed)$/i.test(mode) && !rootOfHost.has(host)) rootOfHost.set(host, template);
  }
  if (rootOfHost.size === 0) return false;
  const slotsOfRoot = findSlots(tree, new Set(rootOfHost.values()));
  for (const [host, root] of rootOfHost) compose(host, root, slotsOfRoot.get(root) ?? new Map());
  renumber(tree);
  return true;
}

/** Each root's slots by name. A slot belongs to the nearest root around it, and the first of a name counts. */
function findSlots({ byTag }: Tree, roots: ReadonlySet<Element>): Map<Element, Map<string, Element>> {
  const slotsOfRoot = new Map<Element, Map<string, Element>>();
  for (const slot of byTag.get('slot') ?? []) {
    let root = parentOf(slot);
    while (root && !roots.has(root)) root = parentOf(root);
    if (!root) continue;
    const slots = slotsOfRoot.get(root) ?? new Map<string, Element>();
    slotsOfRoot.set(root, slots);
    const name = slot.attribs.name ?? '';
    if (!slots.has(name)) slots.set(name, slot);
  }
  return slotsOfRoot;
}

function compose(host: Element, root: Element, slots: ReadonlyMap<string, Element>): void {
  const assigned = new Map<Element, ChildNode[]>();
  let undrawn: ChildNode[] = [];
  for (const child of host.children) {
    if (child === root) continue;
    const slot = slots.get((child instanceof Element && child.attribs.slot) || '');
    if (!slot) undrawn.push(child);
    else if (!assigned.get(slot)?.push(child)) assigned.set(slot, [child]);
  }
  for (const [slot, nodes] of assigned) {
    if (nodes.every((node) => node instanceof Text && node.data.trim() === '')) continue;
    undrawn = undrawn.concat(slot.children);
    adopt(slot, nodes);
  }
  adopt(host, [...root.children, root]);
  adopt(root, undrawn);
}

function adopt(parent: Element, children: ChildNode[]): void {
  parent.children = children;
  for (const [index, child] of children.entries()) {
    child.parent = parent;
    child.prev = children[index - 1] ?? null;
    child.next = children[index + 1] ?? null;
  }
}

function renumber({ document, elements, byTag }: Tree): void {
  elements.length = 0;
  byTag.clear();
  const visit = (parent: ParentNode, depth: number): void => {
    if (depth > PAGE_LIMITS.domDepth) throw new LimitExceeded('nested elements', PAGE_LIMITS.domDepth);
    for (const child of parent.children) {
      if (!(child instanceof Element)) continue;
      child.startIndex = elements.push(child) - 1;
      if (!byTag.get(child.name)?.push(child)) byTag.set(child.name, [child]);
      visit(child, depth + 1);
      child.endIndex = elements.length - 1;
    }
  };
  visit(document, 0);
}
