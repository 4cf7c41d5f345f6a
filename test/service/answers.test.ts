import { readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { extractListing, extractProduct } from '../../src/index.js';
import { openApiDocument } from '../../src/service/routes.js';
import { testShop } from '../helpers/held-shop.js';
import { plainText, redirect } from '../helpers/shop.js';
import { htmlPage, listingPage, productPage, scriptedProductPage, shopProducts } from '../helpers/shop-pages.js';
import { query, refusalOf, serving } from './serving.js';

const products = shopProducts(4);
const url = 'https://shop.example/products/kettle';
const kettle = readFileSync('fixtures/demo-shop/products/kettle.html');

test("a posted page gets the library's answer, under the server's site configs", async () => {
  const siteConfigs = [{ host: 'shop.example', reason: 'a test', selectors: { material: 'h1' } }];
  const service = await serving([], { siteConfigs });
  // This is what `curl --data-binary` says that it sends.
  const { status, json } = await service.post(url, kettle, { 'content-type': 'application/x-www-form-urlencoded' });
  expect([status, json]).toEqual([200, extractProduct(kettle, { url, siteConfigs })]);
  expect(json.record).toMatchObject({ price: '49.90', material: 'Gooseneck Kettle' });
});

test('an idle connection is kept for longer than the minute that proxies keep theirs', async () => {
  const { headers } = await (await serving()).call('/health', { headers: { connection: 'keep-alive' } });
  expect(headers['keep-alive']).toBe('timeout=65');
});

test("a posted page is decoded by the call's charset", async () => {
  const service = await serving();
  const page = Buffer.from(
    '<h1>\xd7\xe0\xe9\xed\xe8\xea</h1><p class=price>20.50 EUR</p><button>Add to cart</button>',
    'latin1',
  );
  const { json } = await service.post(url, page, { 'content-type': 'text/html; charset=windows-1251' });
  expect(json.record.name).toBe('Чайник');
});

test('a loaded page is read anew for each call, and what the shop says of it is an answer', async () => {
  let asked = 0;
  const shop = await testShop({
    '/robots.txt': plainText('User-agent: *\nDisallow: /hidden'),
    '/moved': redirect('/shelf'),
    '/shelf': () => productPage({ ...products[0], price: `${++asked}0.00` }),
    '/disputed': productPage(products[1], { rivalPrice: '99.00' }),
    '/refused': { status: 403 },
    '/broken': { status: 500 },
  });
  const service = await serving([shop], { maxRequestRetries: 0 });
  const load = (path) => service.load(shop.url(path));

  const first = { price: '10.00', url: shop.url('/shelf'), inputUrl: shop.url('/moved'), loadedWith: 'http' };
  expect((await load('/moved')).json).toMatchObject({ status: 'accepted', record: first });
  expect((await load('/shelf')).json).toMatchObject({ status: 'accepted', record: { price: '20.00' } });
  expect((await load('/disputed')).json.status).toBe('quarantined');
  expect((await load('/missing')).json).toMatchObject({ status: 'not-a-product', pageKind: 'not-found' });
  expect((await load('/refused')).json).toMatchObject({ status: 'not-a-product', pageKind: 'blocked' });
  expect(refusalOf(await load('/broken'))).toEqual([502, 'load-failed']);
  expect(refusalOf(await load('/hidden'))).toEqual([403, 'disallowed']);
  expect(shop.log.filter(({ path }) => /hidden|robots/.test(path))).toHaveLength(1);

  const { raw } = await service.call('/metrics');
  expect(raw).toContain('shelfvote_http_requests_total{route="/extract",method="GET",status="200"} 5\n');
  expect(raw).toContain('shelfvote_extractions_total{status="accepted"} 2\n');
});

test('a listing is read from the body or the address', async () => {
  const page = listingPage('Shelves', products, '<a rel="next" href="?page=2">Next</a>');
  const shop = await testShop({ '/shelves': page });
  const service = await serving([shop]);
  const path = `/listing${query(shop.url('/shelves'))}`;
  const answers = await Promise.all([service.call(path), service.call(path, { method: 'POST', body: page })]);
  for (const { json } of answers) {
    expect(json).toEqual(extractListing(page, { url: shop.url('/shelves') }));
    expect(json.products.map(({ price }) => price)).toEqual(['20.50', '21.50', '22.50', '23.50']);
  }
  expect(refusalOf(await service.call(`/listing${query(shop.url('/missing'))}`))).toEqual([502, 'load-failed']);
});

test('pages that scripts draw go to the browser', async () => {
  const drawn = Buffer.from(encodeURIComponent(listingPage('Shelves', products))).toString('base64');
  const intro = `<h1>Shelves</h1><p>${'Shelves for every room, made to last. '.repeat(30)}</p>`;
  const shop = await testShop({
    '/shelf': scriptedProductPage(products[0]),
    '/shelves': htmlPage(
      'Shelves',
      `${intro}<script>document.body.innerHTML = decodeURIComponent(atob('${drawn}'))</script>`,
    ),
  });
  const service = await serving([shop], { browser: 'auto' });
  expect((await service.load(shop.url('/shelf'))).json.record).toMatchObject({ price: '20.50', loadedWith: 'browser' });
  expect((await service.call(`/listing${query(shop.url('/shelves'))}`)).json.products).toHaveLength(4);
});

test("a host's rate holds across callers", async () => {
  const shop = await testShop(() => productPage(products[0]));
  const service = await serving([shop], { maxRequestsPerMinutePerHost: 600, respectRobotsTxt: false });
  const startedAt = performance.now();
  const answers = await Promise.all(products.map(({ path }) => service.load(shop.url(path))));
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
  expect(shop.log.map(({ at }, n) => at - startedAt >= n * 99)).toEqual([true, true, true, true]);
});

test('the OpenAPI document describes the answers, and refuses what the server refuses', async () => {
  const service = await serving();
  const { json: document } = await service.call('/openapi.json');
  expect(Object.keys(document.paths)).toEqual(['/extract', '/listing', '/health', '/metrics']);
  const ajv = new Ajv({ strict: false, logger: false }).addSchema(document, 'api');
  const errorsOf = (name, value) => (ajv.validate(`api#/components/schemas/${name}`, value) ? null : ajv.errors);

  for (const page of [kettle, productPage(products[1], { rivalPrice: '99.00' }), '<h1>About us</h1>']) {
    expect(errorsOf('Extraction', (await service.post(url, page)).json)).toBeNull();
  }
  const { record } = (await service.post(url, kettle)).json;
  expect(Object.keys(document.components.schemas.ProductRecord.properties).sort()).toEqual(Object.keys(record).sort());
  expect(errorsOf('Extraction', { status: 'accepted', record: { ...record, price: 49.9 } })).not.toBeNull();
  const listing = await service.call(`/listing${query(url)}`, {
    method: 'POST',
    body: listingPage('Shelves', products),
  });
  expect(errorsOf('Listing', listing.json)).toBeNull();

  const [{ required, schema }] = document.paths['/extract'].get.parameters;
  const tooLong = await service.load(url.padEnd(schema.maxLength + 1, 'x'));
  expect([required, refusalOf(tooLong), errorsOf('Error', tooLong.json)]).toEqual([true, [400, 'bad-request'], null]);
});

test("the actor's copy of the OpenAPI document is current; `npm run schemas` writes it", () => {
  expect(JSON.parse(readFileSync('.actor/web_server_schema.json', 'utf8'))).toEqual(
    openApiDocument({ kind: 'platform' }),
  );
});
