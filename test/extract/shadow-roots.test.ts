import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parsePage } from '../../src/page/parse-page.js';
import { textOf } from '../../src/page/text.js';
import { contains, parentOf } from '../../src/page/tree.js';
import { accepted, BUY, NAME, page } from './pages.js';

const host = (shadow, light = '') => `<x-box><template shadowrootmode="open">${shadow}</template>${light}</x-box>`;
const parse = (html) => parsePage(`<main>${html}</main>`, new URL('https://shop.example/'));

describe('declarative shadow roots', () => {
  it.each([
    ['a root is drawn in its host', host('<p>a</p>'), 'a'],
    ['children go to their slots', host('<slot name="x"></slot> b <slot></slot>', 'c<i slot="x">a</i>'), 'a b c'],
    ['a child without a slot is not drawn', host('a', '<p>b</p>'), 'a'],
    ['an empty slot shows its fallback', host('<slot>a</slot> <slot name="x">no</slot>', '<i slot="x">b</i>'), 'a b'],
    ['a slot is passed on to an inner root', host(host('a <slot></slot> c', '<slot></slot>'), 'b'), 'a b c'],
    ['an ordinary template stays unseen', 'a<template><p>b</p></template>', 'a'],
  ])('%s', (_, html, text) => {
    expect(textOf(parse(html).elements[0])).toBe(text);
  });

  it('a slotted amount gets the meaning of its slot', () => {
    const box = host(
      `<del><slot name="was"></slot></del> <slot></slot>${BUY}`,
      '<b>£49.00</b><b slot="was">£60.00</b>',
    );
    expect(accepted(page(`<h1>${NAME}</h1>${box}`))).toMatchObject({ price: '49.00', regularPrice: '60.00' });
  });

  it('any nesting leaves every element in the tree once, in order', () => {
    const parts = [
      '<x-a>',
      '</x-a>',
      '<template shadowrootmode="open">',
      '</template>',
      '<slot>',
      '</slot>',
      '<slot name="n">',
      '<i slot="n">',
      '</i>',
      'text',
    ];
    const property = fc.property(fc.array(fc.constantFrom(...parts), { maxLength: 40, size: 'max' }), (chosen) => {
      const { elements } = parse(chosen.join(''));
      expect(elements).toHaveLength(1 + chosen.filter((part) => /^<\w/.test(part)).length);
      for (const element of elements.slice(1)) expect(contains(parentOf(element), element)).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
