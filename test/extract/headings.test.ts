import { expect, it } from 'vitest';
import { accepted, BUY, page } from './pages.js';

const BOX = `<p class="price">£49.00</p>${BUY}`;

it.each([
  ['<a href="/b/orla">Orla</a><span>Copper Kettle</span>', 'Orla Copper Kettle', 'Orla Copper Kettle'],
  ['<span class="brand">ORLA®</span>Copper Kettle', 'Copper Kettle', 'ORLA® Copper Kettle'],
  ['<b>Орла</b><span>Чайник медный</span>', 'Орла Чайник медный', 'Орла Чайник медный'],
  ['<span>ORLA</span><span>銅のケトル</span>', 'ORLA 銅のケトル', 'ORLA 銅のケトル'],
  ['Brew<b>Master</b> Kettle', 'BrewMaster Kettle', 'BrewMaster Kettle'],
  ['CO<sub>2</sub> Cartridge Pack', 'Cartridge Pack CO2', 'CO2 Cartridge Pack'],
])('the heading %s reads as it is drawn', (heading, title, name) => {
  expect(accepted(page(`<h1>${heading}</h1>${BOX}`, '', { title })).name).toBe(name);
});

it.each([
  ['Orla Copper Kettle', 'Orla Copper Kettle'],
  ['Orla', 'Orla'],
])('a heading that links to the brand takes the line below it only if the title %s does', (title, name) => {
  const heading = '<div><h1><a href="/b/orla">Orla</a></h1></div><p>Copper Kettle</p>';
  expect(accepted(page(heading + BOX, '', { title })).name).toBe(name);
});

it('a Korean price table is found under a name that only og:title repeats', () => {
  const table =
    '<dl><dt>정가</dt><dd><del><span>7,000</span>원</del></dd></dl><dl><dt>판매가</dt><dd><b>6,200</b>원</dd></dl>';
  const body = `<h3>구운 함초소금 250g</h3>${table}<dl><dt>배송비</dt><dd>3,000원</dd></dl><button>바로 구매</button>`;
  const html = page(body, '<meta property="og:title" content="구운 함초소금 250g">', { lang: 'ko', title: '바다장터' });
  expect(accepted(html)).toMatchObject({ name: '구운 함초소금 250g', price: '6200', regularPrice: '7000' });
});
