import { describe } from 'vitest';
import { buy, markup, offer, testBuyBoxes } from './full-page.js';

describe('markup that is far above the shown price is still disputed', () => {
  testBuyBoxes([
    [
      'by a bare amount',
      'en-US',
      `<div><span>$19.00</span></div>${buy()}`,
      { status: 'quarantined' },
      markup(offer(68)),
    ],
    [
      'by one below some text',
      'en-US',
      `<p>A kettle.</p><p>It is made of copper.</p><p>Very nice.</p><p>Tin lined.</p><div><span>$19.00</span></div>${buy()}`,
      { status: 'quarantined' },
      markup(offer(68)),
    ],
    [
      'by one below the button',
      'en-US',
      `${buy()}<p>Free returns</p><p class="price">$19.00</p>`,
      { status: 'quarantined' },
      markup(offer(68)),
    ],
    [
      'by one with an unknown label',
      'en-US',
      `<p>Clearance: <span class="price">$19.00</span></p>${buy()}`,
      { status: 'quarantined' },
      markup(offer(68)),
    ],
    [
      'by a tenth of it',
      'en-US',
      `<p>Today <span>$6.80</span></p>${buy()}`,
      { status: 'quarantined' },
      markup(offer(68)),
    ],
    [
      'by one that may be in another dollar',
      'en',
      `<p>About <span>$68.00</span></p>${buy()}`,
      { status: 'quarantined' },
      markup(offer(1300, 'MXN')),
    ],
  ]);
});
