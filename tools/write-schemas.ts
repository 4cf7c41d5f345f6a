import { readFileSync, writeFileSync } from 'node:fs';
import { byField } from '../src/model/blank-record.js';
import { jsonSchemaOf } from '../src/model/field-schema.js';
import { FIELDS, SOURCES } from '../src/model/fields.js';
import { openApiDocument } from '../src/service/routes.js';

// Brings the actor's schemas in line with the table of fields and the service's routes. Run the formatter afterwards.

// biome-ignore lint/suspicious/noExplicitAny: Apify's validators check these files, in test/actor/schemas.test.ts.
function rewrite(file: string, change: (schema: any) => void): void {
  const schema = JSON.parse(readFileSync(file, 'utf8'));
  const before = JSON.stringify(schema);
  change(schema);
  if (JSON.stringify(schema) !== before) writeFileSync(file, `${JSON.stringify(schema, null, 2)}\n`);
}

rewrite('.actor/dataset_schema.json', ({ fields }) => Object.assign(fields.properties, byField(jsonSchemaOf)));
rewrite('.actor/input_schema.json', ({ properties }) => {
  properties.criticalFields.items.enum = FIELDS;
  properties.siteConfigs.items.properties.disabledSources.items.enum = SOURCES;
});
writeFileSync('.actor/web_server_schema.json', `${JSON.stringify(openApiDocument({ kind: 'platform' }), null, 2)}\n`);
