import { existsSync, readFileSync } from 'node:fs';
import { validateInputSchema, validateInputUsingValidator } from '@apify/input_schema';
import * as apify from '@apify/json_schemas';
import Ajv from 'ajv/dist/2019.js';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { inputSchema, parseInput } from '../../src/config/input.js';
import { extractProduct } from '../../src/index.js';
import { byField } from '../../src/model/blank-record.js';
import { jsonSchemaOf } from '../../src/model/field-schema.js';

const read = (path) => JSON.parse(readFileSync(path, 'utf8'));
const actor = read('.actor/actor.json');
const form = read(`.actor/${actor.input}`);
const ajv = () => new Ajv({ strict: false, unicodeRegExp: false });

function platformErrors(input) {
  return validateInputUsingValidator(ajv().compile(form), form, input).map(({ message }) => message);
}

describe("Apify's validators", () => {
  test.each([
    ['actor.json', apify.getActorSchemaValidator],
    [actor.output, apify.getOutputSchemaValidator],
    [actor.storages.keyValueStore, apify.getKeyValueStoreSchemaValidator],
    ...Object.values(actor.storages.datasets).map((file) => [file, apify.getDatasetSchemaValidator]),
  ])('accept %s', (file, getValidator) => {
    const validate = getValidator();
    validate(read(`.actor/${file}`));
    expect(validate.errors).toBeNull();
    expect(validate({})).toBe(false);
  });

  test('accept the input form', () => {
    expect(() => validateInputSchema(ajv(), form)).not.toThrow();
  });

  test('would know every key of actor.json, whose files exist', () => {
    expect(Object.keys(apify.actorSchema.properties)).toEqual(expect.arrayContaining(Object.keys(actor)));
    expect([actor.dockerfile, actor.readme].filter((file) => !existsSync(`.actor/${file}`))).toEqual([]);
    expect(read('package.json').version).toMatch(new RegExp(`^${actor.version}\\.`));
  });
});

describe('the input form', () => {
  const truth = z.toJSONSchema(inputSchema, { io: 'input', unrepresentable: 'any' });
  const rulesOf = (field) => ({
    type: field.type,
    choices: field.enum ?? field.items?.enum,
    minimum: field.minimum ?? field.exclusiveMinimum,
    maximum: field.maximum === Number.MAX_SAFE_INTEGER ? undefined : field.maximum,
  });
  const shapeOf = ({ properties, required }) => ({
    required,
    fields: Object.fromEntries(Object.entries(properties).map(([key, field]) => [key, rulesOf(field)])),
  });
  const valuesOf = (kind) =>
    Object.fromEntries(
      Object.entries(form.properties).flatMap(([key, field]) => (kind in field ? [[key, field[kind]]] : [])),
    );

  test("has the zod schema's keys, types, choices and bounds", () => {
    expect(shapeOf(form)).toEqual(shapeOf(truth));
    expect(shapeOf(form.properties.siteConfigs.items)).toEqual(shapeOf(truth.properties.siteConfigs.items));
    expect(shapeOf(form.properties.shard)).toEqual(shapeOf(truth.properties.shard));
  });

  test("has the zod schema's defaults", () => {
    const { startUrls: _, ...defaults } = parseInput({ startUrls: ['https://shop.example/'] });
    expect(valuesOf('default')).toEqual(defaults);
  });

  test.each([
    ['prefill', { ...valuesOf('default'), ...valuesOf('prefill') }],
    ['sample INPUT', read('storage/key_value_stores/default/INPUT.json')],
  ])('and the actor both accept the %s', (_, input) => {
    expect(platformErrors(input)).toEqual([]);
    expect(parseInput(input).startUrls).not.toHaveLength(0);
  });

  test('refuses a site config without a reason', () => {
    const input = { startUrls: [{ url: 'https://shop.example/' }], siteConfigs: [{ host: 'shop.example' }] };
    expect(platformErrors(input).join()).toContain('reason');
  });
});

test("the default dataset's fields and views fit a real record", () => {
  const { fields, views } = read(`.actor/${actor.storages.datasets.default}`);
  const page = readFileSync('fixtures/demo-shop/products/kettle.html');
  const { record } = extractProduct(page, { url: 'https://shop.example/products/kettle' });
  expect(ajv().validate(fields, record)).toBe(true);
  expect(fields.properties, 'Run `npm run schemas`.').toMatchObject(byField(jsonSchemaOf));
  const shown = Object.values(views).flatMap((view) => view.transformation.fields);
  for (const path of [...shown, ...Object.keys(fields.properties)]) expect(record).toHaveProperty(path);
});

test("the Docker image's Playwright is ours", () => {
  const versions = [...readFileSync('Dockerfile', 'utf8').matchAll(/^FROM apify\/\S+playwright\S*:\d+-(\S+)/gm)];
  const ours = read('package.json').dependencies.playwright;
  expect(versions.map(([, version]) => version)).toEqual([ours, ours]);
});

test('the Docker image starts Node itself, so that signals reach it', () => {
  expect(readFileSync('Dockerfile', 'utf8')).toMatch(/^ENTRYPOINT \[\]\nCMD \["node", /m);
});

test('a site config may name a currency that is newer than the list of the currency library', () => {
  const siteConfigs = [{ host: 'shop.example', reason: 'Curaçao', currency: 'xcg' }];
  expect(parseInput({ startUrls: ['https://shop.example/'], siteConfigs }).siteConfigs[0].currency).toBe('XCG');
});
