import { type AnyNode, Element } from 'domhandler';

const MOST_CLASSES_TRIED = 4;

export function parentOf(node: AnyNode): Element | null {
  return node.parent instanceof Element ? node.parent : null;
}

export function childrenOf(element: Element): Element[] {
  return element.children.filter((child) => child instanceof Element);
}

/** The element's index in document order. */
export function orderOf(element: Element): number {
  return element.startIndex as number;
}

/** The index of the element's last descendant in document order. */
export function endOf(element: Element): number {
  return element.endIndex ?? Number.MAX_SAFE_INTEGER;
}

/** True for the element itself too. */
export function contains(outer: Element, inner: Element): boolean {
  return orderOf(outer) <= orderOf(inner) && orderOf(inner) <= endOf(outer);
}

/** The usual `levels` of `closest`. */
export const UpTo = { parent: 1, grandparent: 2 } as const;

/** The nearest element, from this one upwards and at most `levels` up, that passes the test. */
export function closest(element: Element, test: (element: Element) => boolean, levels = Infinity): Element | null {
  let current: Element | null = element;
  for (let level = 0; current && level <= levels; level++, current = parentOf(current)) {
    if (test(current)) return current;
  }
  return null;
}

export function commonAncestor(a: Element, b: Element): Element | null {
  return closest(a, (ancestor) => contains(ancestor, b));
}

/** The part of a list in document order that lies within the element. */
export function within<Item>(outer: Element, items: readonly Item[], elementOf: (item: Item) => Element): Item[] {
  return items.slice(firstFrom(items, orderOf(outer), elementOf), firstFrom(items, endOf(outer) + 1, elementOf));
}

export function countWithin(outer: Element, elements: readonly Element[]): number {
  const itself = (element: Element): Element => element;
  return firstFrom(elements, endOf(outer) + 1, itself) - firstFrom(elements, orderOf(outer), itself);
}

function firstFrom<Item>(items: readonly Item[], order: number, elementOf: (item: Item) => Element): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (orderOf(elementOf(items[middle] as Item)) < order) low = middle + 1;
    else high = middle;
  }
  return low;
}

const PATH_STEPS = 3;
/** Names with digits tend to be generated for one product or one build, so they would not match the next page. */
const STABLE_NAME = /^[a-z][a-z_-]{0,40}$/i;

/** A short CSS path that reads the same across a shop's pages. */
export function cssPathOf(element: Element): string {
  const steps: string[] = [];
  for (let step: Element | null = element; step && steps.length < PATH_STEPS; step = parentOf(step)) {
    const { id, class: classes } = step.attribs;
    if (id && STABLE_NAME.test(id)) {
      steps.unshift(`${step.name}#${id}`);
      break;
    }
    const firstClass = classes?.split(/\s+/, MOST_CLASSES_TRIED).find((name) => STABLE_NAME.test(name));
    steps.unshift(firstClass ? `${step.name}.${firstClass}` : step.name);
  }
  return steps.join(' > ');
}
