import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseSettings } from '../../src/config/input.js';
import { rowsOfRun } from '../../src/pricing/dataset-rows.js';
import { Digest } from '../../src/pricing/notify/digest.js';
import { slackMessage } from '../../src/pricing/notify/slack.js';

const [webhook] = parseSettings({ notifications: [{ url: 'https://hooks.example/a' }] }).notifications;
const offer = { price: '5.00', currency: 'EUR', availability: null };
const event = (kind: string, more = {}) => ({
  event: kind,
  change: 'price',
  host: 'a.example',
  url: 'https://a.example/p',
  name: 'Jug',
  before: offer,
  after: offer,
  percent: null,
  ...more,
});

test('a digest of any run is bounded, counts everything, and keeps the largest of each kind', () => {
  const digest = new Digest(webhook);
  for (let n = 0; n < 5_000; n++) digest.add(event('new', { userData: { note: 'x'.repeat(n === 0 ? 600_000 : 0) } }));
  for (let n = 1; n <= 5_000; n++) digest.add(event('price-drop', { percent: -n / 100 }));
  digest.add(event('removed'));
  const events = digest.events();
  expect([digest.counts, events.length]).toEqual([{ 'price-drop': 5_000, removed: 1, new: 5_000 }, 200]);
  expect([events[0].percent, events.some(({ event }) => event === 'removed')]).toEqual([-50, true]);
  expect(JSON.stringify(events).length).toBeLessThan(500_000);
});

test('no page text mentions or links anyone in Slack', () => {
  const piece = fc.constantFrom(
    '<',
    '>',
    '|',
    '!channel',
    '@here',
    '<@U1>',
    '#general',
    'https://b.example',
    'b.example',
    'mailto:a',
    '&lt;',
    '\n',
    '*',
    '\u200b',
    'www.',
    '.com',
  );
  const text = fc.array(piece).map((pieces) => pieces.join(''));
  const property = fc.property(
    text,
    fc.constantFrom('https://a.example/', 'https://b.example/', 'javascript:'),
    (hostile, start) => {
      const events = [
        event('price-drop', { name: hostile, url: start + hostile }),
        { event: 'alert', host: 'a.example', message: hostile },
      ];
      const { text: sent } = slackMessage({
        id: '1',
        runId: 'r',
        catalogueName: 'c',
        counts: { alert: 1, 'price-drop': 1 },
        omitted: 0,
        events,
      });
      expect(sent.split('\n')).toHaveLength(6);
      expect(sent.replace(/<https:\/\/a\.example\/[^<>|]*\|a\.example>/, '')).not.toMatch(
        /[<>@#]|:\/\/|\w\.[a-z]|mailto:\w/,
      );
    },
  );
  fc.assert(property, { seed: 19, numRuns: 300 });
});

test("a run's rows are found among those of other runs, also when the dataset's total lags", async () => {
  const runIds = Array.from({ length: 5_000 }, (_, n) => (n > 1_500 && n % 3 === 0 ? 'ours' : 'theirs'));
  const rows = runIds.map((runId, n) => ({ runId, n }));
  const ours = rows.filter(({ runId }) => runId === 'ours');
  const dataset = {
    getData: async ({ offset, limit }) => ({ items: rows.slice(offset, offset + limit), total: 4_900 }),
  };
  const found = [];
  for await (const row of rowsOfRun(dataset, 'ours', ours.length)) found.push(row);
  expect(found.sort((a, b) => a.n - b.n)).toEqual(ours);
});
