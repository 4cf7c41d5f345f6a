import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { accepted, BUY, jsonLd, NAME, offer, page, siteConfig } from '../pages.js';

const product = (below, { box = '', head = '', ...options } = {}) =>
  accepted(page(`<div><h1>${NAME}</h1><p class="price">£30.00</p>${box}${BUY}</div>${below}`, head), options);
const rowsOf = ({ specifications }) => specifications.map(({ name, value }) => `${name}=${value}`);
const table = (rows) =>
  `<table>${rows.map((cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`).join('')}</table>`;
const ROWS = [
  ['Capacity', '1.7 l'],
  ['Power', '3000 W'],
  ['Cord length', '75 cm'],
];
const each = (write) => ROWS.map(write).join('');
const state = (data) =>
  `<script id="__NEXT_DATA__" type="application/json">${JSON.stringify({ props: { product: { name: NAME, slug: 'copper-kettle', price: 30, ...data } } })}</script>`;

describe('specifications', () => {
  test.each([
    ['a table', table(ROWS)],
    ['a table with a cell for the colon', table(ROWS.map(([name, value]) => [name, ':', value]))],
    [
      'a table of two pairs a row',
      '<table><tr><th>Capacity</th><td>1.7 l</td><th>Power</th><td>3000 W</td></tr><tr><th>Cord length</th><td>75 cm</td><th></th><td></td></tr></table>',
    ],
    [
      'a table of a heading row and a value row',
      `<table><tr>${each(([name]) => `<th>${name}</th>`)}</tr><tr>${each(([, value]) => `<td>${value}</td>`)}</tr></table>`,
    ],
    ['a definition list', `<dl>${each(([name, value]) => `<dt>${name}:</dt><dd>${value}</dd>`)}</dl>`],
    ['lines with colons', `<p>${each(([name, value]) => `<b>${name}:</b> ${value}<br>`)}</p>`],
    [
      'list items of two spans',
      `<ul>${each(([name, value]) => `<li><span>${name}</span><span>${value}</span></li>`)}</ul>`,
    ],
    ['rows of two blocks', `<div>${each(([name, value]) => `<div><div>${name}</div><div>${value}</div></div>`)}</div>`],
    ['a grid', `<div>${each(([name, value]) => `<div class="a">${name}</div><div class="b">${value}</div>`)}</div>`],
    ['a closed tab', `<section hidden><h2>Technische Daten</h2>${table(ROWS)}</section>`],
    ['markup', jsonLd({ offers: offer(30), additionalProperty: ROWS.map(([name, value]) => ({ name, value })) })],
    ['state', state({ specs: [{ title: 'General', items: ROWS.map(([label, value]) => ({ label, value })) }] })],
  ])('are read from %s', (_, html) => {
    expect(rowsOf(product(html))).toEqual(['Capacity=1.7 l', 'Power=3000 W', 'Cord length=75 cm']);
  });

  test.each([
    [
      'delivery rates',
      table([
        ['Mainland', '£3.95'],
        ['Islands', '£9.95'],
      ]),
    ],
    [
      'delivery times',
      `<h3>Livraison</h3>${table([
        ['Corse', '5 jours'],
        ['Belgique', '3 jours'],
      ])}`,
    ],
    [
      'a size chart',
      table([
        ['Size', 'Chest'],
        ['S', '90 cm'],
        ['M', '96 cm'],
      ]),
    ],
    [
      'a wide size chart',
      table([
        ['Size', 'Chest', 'Waist'],
        ['Small', '90', '80'],
        ['Large', '99', '88'],
      ]),
    ],
    [
      "a seller's details",
      `<h3>판매자 정보</h3>${table([
        ['상호', '예시상회'],
        ['업태', '소매'],
      ])}`,
    ],
    [
      'a rating chart',
      table([
        ['5 stars', '12'],
        ['4 stars', '3'],
      ]),
    ],
    ['questions', '<dl><dt>Is it loud?</dt><dd>No</dd><dt>Does it whistle?</dt><dd>Yes</dd></dl>'],
    ["another product's rows", `<section class="related">${table(ROWS)}</section>`],
    ['the footer', '<div id="navFooter"><p>Founded: 1999</p><p>Branches: 12</p></div>'],
  ])('leave out %s', (_, html) => {
    expect(product(html, { conflictPolicy: 'lenient' }).specifications).toEqual([]);
  });

  test('keep a shipping weight, and no other row about the sale', () => {
    const box = '<ul><li>Shipping weight: 2 kg</li><li>Availability: In stock</li><li>Reward points: 30</li></ul>';
    expect(rowsOf(product('', { box }))).toEqual(['Shipping weight=2 kg']);
  });

  test("follow the page's order, and take from the markup what the page lacks", () => {
    const additionalProperty = [
      { name: 'Weight', value: 1.2, unitCode: 'KGM' },
      { name: 'power', value: '3 kW' },
    ];
    const record = product(table(ROWS), { head: jsonLd({ offers: offer(30), additionalProperty }) });
    expect(rowsOf(record)).toEqual(['Capacity=1.7 l', 'Power=3000 W', 'Cord length=75 cm', 'Weight=1.2 kg']);
    expect(record.fieldSources.specifications).toBe('heuristic');
  });

  test("keep a page's own names as text, and redact their values", () => {
    const record = product(
      table([
        ['__proto__', 'x'],
        ['=cmd', 'y'],
        ['Repairs', 'Ask anna@mail.example first'],
      ]),
    );
    expect(rowsOf(record)).toEqual(['__proto__=x', '=cmd=y', 'Repairs=Ask [redacted] first']);
    expect(record.personalData).toEqual(['specifications']);
  });

  test('stop at 200 rows of 500 characters', () => {
    const { specifications } = product(
      table(Array.from({ length: 300 }, (_, at) => [`Part ${at}`, 'x y '.repeat(200)])),
    );
    expect(specifications).toHaveLength(200);
    expect(specifications[0].value.length).toBeLessThanOrEqual(500);
  });

  test('come from the rows that a selector matches, when there is one', () => {
    const options = siteConfig({ selectors: { specifications: '.mine li' } });
    expect(rowsOf(product(`${table(ROWS)}<ul class="mine"><li>Lid: hinged</li></ul>`, options))).toEqual([
      'Lid=hinged',
    ]);
  });

  test('are always pairs of text, whatever is nested in whatever', () => {
    const tags = ['table', 'tr', 'td', 'th', 'dl', 'dt', 'dd', 'ul', 'li', 'div', 'span', 'b', 'p'];
    const token = fc.constantFrom(
      ...tags.flatMap((tag) => [`<${tag}>`, `</${tag}>`]),
      '<br>',
      'Lid',
      'Lid:',
      ':',
      '2 l',
      '\t',
    );
    const isSound = (tokens) =>
      product(tokens.join('')).specifications.every(
        ({ name, value }) => name && value && !`${name}${value}`.includes('\t'),
      );
    fc.assert(fc.property(fc.array(token, { maxLength: 40, size: 'max' }), isSound), { seed: 16, numRuns: 150 });
  });
});

describe('colour, size and material', () => {
  test.each([
    ['Farbe', 'Größe', 'Obermaterial'],
    ['Couleur', 'Taille', 'Matière'],
    ['Цвет', 'Размер', 'Материал'],
    ['カラー', 'サイズ', '素材'],
    ['색상', '사이즈', '소재'],
    ['اللون', 'المقاس', 'الخامة'],
    ['สี', 'ขนาด', 'วัสดุ'],
    ['Renk', 'Beden', 'Malzeme'],
  ])('are the rows %s, %s and %s', (color, size, material) => {
    const record = product(
      table([
        [color, 'Rose'],
        [size, '2 l'],
        [material, 'Cu'],
      ]),
    );
    expect(record).toMatchObject({ color: 'Rose', size: '2 l', material: 'Cu' });
  });

  const picker = (selected) =>
    `<select name="option[1]" aria-label="Colour"><option value="">Choose</option><option>Red</option><option ${selected}>Blue</option></select>`;
  const choices = table([['Colour', 'Red, Blue']]);

  test("are the selected variant's, and unknown until one is chosen", () => {
    expect(product(choices, { box: picker('selected') }).color).toBe('Blue');
    expect(product(choices, { box: picker('') }).color).toBeNull();
  });
});

describe('features', () => {
  const POINTS = ['Boils a cup in under a minute', 'Stays cool on the outside wall', 'Pours without a single drip'];
  const list = (items) => `<ul>${items.map((item) => `<li>${item}</li>`).join('')}</ul>`;

  test.each([
    ['a titled list', `<h2>Points forts</h2>${list(POINTS)}`],
    ["the description's list", `<div class="description"><p>A kettle for every day.</p>${list(POINTS)}</div>`],
    ['typed bullets', `<div class="description"><p>${POINTS.map((point) => `• ${point}`).join('<br>')}</p></div>`],
    ['state', state({ highlights: POINTS })],
  ])('are read from %s', (_, html) => {
    expect(product(html).features).toEqual(POINTS);
  });

  test("are not the shop's promises", () => {
    const promises = [
      'Free delivery on all orders today',
      'Easy returns within thirty days',
      'Safe payment with any card',
    ];
    expect(product(list(promises)).features).toEqual([]);
  });
});
