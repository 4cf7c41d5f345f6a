import { describe, expect, it } from 'vitest';
import { accepted, buyBox, extract, jsonLd, offer } from './pages.js';

const specification = (price, more = {}) => ({
  '@type': 'UnitPriceSpecification',
  price,
  priceCurrency: 'GBP',
  ...more,
});
const typed = (price, type, more = {}) => specification(price, { priceType: `https://schema.org/${type}`, ...more });
const specified = (price, ...priceSpecification) => offer(price, { priceSpecification });
const MEMBERS = { validForMemberTier: { '@type': 'MemberProgramTier', name: 'Gold' } };
const LEASE = { businessFunction: 'http://purl.org/goodrelations/v1#LeaseOut' };
const SHOWN = '<p class="price">£49.00</p>';

describe('schema.org prices that not everyone pays today', () => {
  it.each([
    ['a member’s offer', [offer(39, MEMBERS), offer(49)]],
    ['a named member’s offer', [offer(39, { ...MEMBERS, name: 'Gold price' }), offer(49, { name: 'Price' })]],
    ['an expired offer', [offer(39, { priceValidUntil: '2021-01-31' }), offer(49)]],
    [
      'the older of two expired offers',
      [offer(39, { validThrough: '2020-01-31' }), offer(49, { validThrough: '2021-01-31' })],
    ],
    ['an offer that has not begun', [offer(39, { validFrom: '2099-01-01' }), offer(49)]],
    ['an expired sale', specified(49, typed(39, 'SalePrice', { validThrough: '2021-01-31T23:59:59Z' }))],
    ['a minimum advertised price', specified(undefined, typed(59, 'MinimumAdvertisedPrice'), specification(49))],
    ['an invoice price', specified(49, typed(31, 'InvoicePrice'))],
    ['a lease', [offer(4, LEASE), offer(49)]],
    ['a price per month', specified(49, specification(4, { unitCode: 'MON' }))],
    ['a floor on the offer', offer(49, { minPrice: 30 })],
    ['a floor in a specification', specified(49, { '@type': 'PriceSpecification', minPrice: 30 })],
    [
      'the range of delivery charges',
      specified(49, { '@type': 'DeliveryChargeSpecification', minPrice: 3, maxPrice: 90 }),
    ],
    [
      'a summary of a member’s offer',
      { '@type': 'AggregateOffer', lowPrice: 39, offers: [offer(39, MEMBERS), offer(49)] },
    ],
    [
      'a pack with a `valueReference`',
      specified(
        undefined,
        specification(49, {
          referenceQuantity: { value: 750, unitCode: 'ML', valueReference: { value: 100, unitCode: 'ML' } },
        }),
      ),
    ],
  ])('%s stays out of the price and the range', (_, offers) => {
    for (const box of ['', SHOWN]) {
      const record = accepted(buyBox(box, jsonLd({ sku: 'CK17', offers })));
      expect(record).toMatchObject({ price: '49.00', regularPrice: null, variants: [] });
      expect([record.lowPrice ?? '49.00', record.highPrice ?? '49.00']).toEqual(['49.00', '49.00']);
    }
  });

  it('a sale price makes the offer’s price the regular one, unless the page shows that the sale is off', () => {
    const head = jsonLd({ sku: 'CK17', offers: specified(60, typed(49, 'SalePrice')) });
    expect(accepted(buyBox('', head))).toMatchObject({ price: '49.00', regularPrice: '60.00', highPrice: null });
    expect(accepted(buyBox('<p class="price">£60.00</p>', head))).toMatchObject({ price: '60.00', lowPrice: null });
  });

  it('a date that nobody renewed does not end the only offer, nor the one that the page shows', () => {
    const old = offer(49, { priceValidUntil: '2020-01-01' });
    expect(accepted(buyBox('', jsonLd({ sku: 'CK17', offers: old }))).price).toBe('49.00');
    expect(accepted(buyBox(SHOWN, jsonLd({ sku: 'CK17', offers: [offer(60), old] }))).price).toBe('49.00');
  });

  it('a member’s offer alone gives no price', () => {
    expect(extract(buyBox('', jsonLd({ sku: 'CK17', offers: offer(39, MEMBERS) }))).record?.price ?? null).toBeNull();
  });

  it('both bounds on an offer are a range', () => {
    const { record } = extract(buyBox(SHOWN, jsonLd({ offers: offer(undefined, { minPrice: 49, maxPrice: 80 }) })));
    expect(record).toMatchObject({ lowPrice: '49.00', highPrice: '80.00' });
  });
});
