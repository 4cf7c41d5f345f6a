import { describe } from 'vitest';
import { buy, HEADING, priced, testBuyBoxes } from './full-page.js';

describe('the price is told from', () => {
  testBuyBoxes([
    [
      'a deposit',
      'de',
      `<div class="p"><span>18,99 €</span><span>zzgl. 3,10 € Pfand</span></div><div>1,90 € / l</div>${buy('In den Warenkorb')}`,
      priced('18.99', 'EUR'),
    ],
    [
      'a net price that is played down',
      'cs',
      `<table><tr><th>Cena bez DPH:</th><td>1 066 Kč</td></tr><tr><th>Cena s DPH:</th><td><strong class="price">1 290 Kč</strong></td></tr><tr><th>Ušetříte:</th><td>300 Kč</td></tr></table>${buy('Koupit')}`,
      priced('1290.00', 'CZK'),
    ],
    [
      'a gross price in brackets',
      'ja',
      `<p class="price">4,000円<span>(税込4,400円)</span></p><p>44ポイント(1%)</p><p>送料 550円</p>${buy('カートに入れる')}`,
      priced('4000', 'JPY'),
    ],
    [
      'a coupon’s price in Czech',
      'cs',
      `<div class="price-box"><span class="price-box__price">1 290,-</span><span class="price-box__vat">bez DPH 1 066,-</span></div><div class="promo"><span class="coupon-price">1 032,-</span> <span>s kódem ZIMA20</span></div>${buy('Do košíku')}`,
      priced('1290.00', 'CZK'),
    ],
    [
      'a coupon’s price in English',
      'en-US',
      `<div><span class="price">$60.00</span></div><div><span class="price-promo">$42.00</span> <span>with code WINTER</span></div>${buy()}`,
      priced('60.00', 'USD'),
    ],
    [
      'a wholesale price',
      'ru',
      `<div><div>Розничная цена</div><div class="price">4 990 ₽</div></div><div><div>Оптовая цена</div><div class="price">4 200 ₽</div></div>${buy('Купить')}`,
      priced('4990.00', 'RUB'),
    ],
    [
      'a tax-free zone’s price',
      'he',
      `<div class="price">₪ 1,180</div><div class="eilat">מחיר באילת: ₪ 1,000</div><div>דמי משלוח: ₪ 29</div>${buy('הוספה לסל')}`,
      priced('1180.00', 'ILS'),
    ],
    [
      'a lower price for one way of paying',
      'pt-BR',
      `<div class="preco-produto"><s class="preco-venda">R$ 299,90</s><strong class="preco-promocional">R$ 249,90</strong><span class="preco-parcela">até <strong>6x</strong> de <strong>R$ 41,65</strong> sem juros</span><span class="desconto-a-vista">ou <strong>R$ 237,40</strong> via Pix</span></div>${buy('Comprar')}`,
      priced('249.90', 'BRL'),
    ],
    [
      'the card price, when another leads',
      'pt-BR',
      `<p><s>R$ 299,90</s></p><h4 class="finalPrice">R$ 237,40</h4><span>À vista no PIX com 5% de desconto</span><p><b class="regularPrice">R$ 249,90</b></p><p>Em até 6x de R$ 41,65</p>${buy('Comprar')}`,
      priced('237.40', 'BRL'),
    ],
    [
      'fees and other sellers',
      'fr',
      `<div class="prix"><span>299€99</span><small>dont 2€50 d'éco-participation</small></div><div>ou payez en 4x 76€79</div><div>3 neufs dès 289€00</div><div>2 occasions dès 199€00</div>${buy('Ajouter au panier')}`,
      priced('299.99', 'EUR'),
    ],
    [
      'the price after a refund',
      'fr',
      `<div class="price">499,00 €</div><div class="odr">Soit <span class="price">449,00 €</span> après remboursement</div>${buy('Ajouter au panier')}`,
      priced('499.00', 'EUR'),
    ],
    [
      'the price in the store',
      'el',
      `<div class="product-price"><span>Τιμή καταστήματος: 59,00€</span></div><div class="product-price"><span>Τιμή eshop: 49,00€</span></div><div>Κερδίζετε: 10,00€</div>${buy('Καλάθι')}`,
      priced('49.00', 'EUR'),
    ],
    [
      'a higher one with another sign',
      'sr',
      `<div><span>MP cena:</span> <span>5.555 RSD</span></div><div class="price"><span>4.999</span><span>din.</span></div><div>Ušteda 556 RSD</div>${buy('Dodaj u korpu')}`,
      priced('4999.00', 'RSD'),
    ],
    [
      'credit, returns and trade-ins',
      'en-US',
      `<div><div data-testid="customer-price"><span aria-hidden="true">$799.99</span><span class="sr-only">Your price for this item is $799.99</span></div><div>Save $200</div><div>Comp. Value: $999.99</div></div><div><span>or</span><strong>$66.67/mo.*</strong></div><div>Open-Box: from $639.99</div><div>Get up to $400 with trade-in</div>${buy()}`,
      priced('799.99', 'USD'),
    ],
    [
      'a rebate',
      'en-US',
      `<div class="pricing"><div><span>Price</span><span class="price">$129.99</span></div><div><span>Mail-in rebate</span><span class="price">$20.00</span></div><div><span>After rebate</span><span class="price">$109.99</span></div></div>${buy()}`,
      priced('129.99', 'USD'),
    ],
    [
      'a total with a deposit',
      'en-US',
      `<div><span class="part-price">$189.99</span><span class="core-price">+ $22.00 Refundable Core Deposit</span></div><div>Total <span class="price">$211.99</span></div>${buy()}`,
      priced('189.99', 'USD'),
    ],
    [
      'quantity prices down a table',
      'en-US',
      `<table class="pricing"><thead><tr><th>Qty</th><th>Unit Price</th><th>Ext Price</th></tr></thead><tr><td>1</td><td>$0.48000</td><td>$0.48</td></tr><tr><td>10</td><td>$0.34100</td><td>$3.41</td></tr><tr><td>100</td><td>$0.21500</td><td>$21.50</td></tr></table>${buy()}`,
      priced('0.48', 'USD'),
    ],
    [
      'quantity prices along a table',
      'en-US',
      `<table class="price-grid"><tr><th>Quantity</th><td>1-9</td><td>10-49</td><td>50+</td></tr><tr><th>Price</th><td>$12.00</td><td>$11.00</td><td>$9.00</td></tr></table>${buy()}`,
      priced('12.00', 'USD', { regularPrice: null }),
    ],
    [
      'bundles',
      'en-US',
      `<p class="price">$30.00</p><div><label><input type="radio" checked>Buy 1 <span class="price">$30.00</span></label><label><input type="radio">Buy 2 <span class="price sale-price">$54.00</span><s>$60.00</s></label><label><input type="radio">Buy 3 <span class="price sale-price">$72.00</span><s>$90.00</s></label></div>${buy()}`,
      priced('30.00', 'USD', { regularPrice: null }),
    ],
    [
      'a card holder’s price',
      'en-GB',
      `<div class="offer"><a href="/promotions/9"><span>£3.00 Clubcard Price</span></a><p>(£6.00/kg)</p></div><div><p class="priceText">£4.50</p><p>£9.00/kg</p></div>${buy('Add to basket')}`,
      priced('4.50', 'GBP'),
    ],
    [
      'two for one price',
      'en-GB',
      `<div class="promo">2 for £30</div><div><span>£18.00</span></div>${buy('Add to bag')}`,
      priced('18.00', 'GBP'),
    ],
    [
      'what a set is worth',
      'en-GB',
      `<p>Worth £120</p><p>£45.00</p><p>Spend £60 for a free gift</p>${buy('Add to bag')}`,
      priced('45.00', 'GBP'),
    ],
    [
      'its conversion',
      'en-US',
      `<div class="x-price-primary"><span>GBP 45.00</span></div><div class="x-price-approx"><span>Approximately</span><span class="x-price-approx__price">US $57.20</span></div>${buy('Buy It Now')}`,
      priced('45.00', 'GBP'),
    ],
    [
      'the rent',
      'en-GB',
      `<div><span>Rent from</span> <span class="price">£12.00</span></div><div><span>Buy for</span> <span class="price">£240.00</span></div>${buy()}`,
      priced('240.00', 'GBP'),
    ],
    [
      'a sample’s',
      'en-GB',
      `<div><span class="price">£89.00</span> per roll</div><button>Order a sample £1.50</button>${buy()}`,
      priced('89.00', 'GBP'),
    ],
    [
      'other formats’',
      'en-US',
      `<ul class="formats"><li><a href="/ebook/17">eBook <span class="price">$9.99</span></a></li><li class="selected"><span>Hardcover</span> <span class="price">$24.00</span></li><li><a href="/audio/17">Audiobook <span class="price">$19.00</span></a></li></ul>${buy()}`,
      priced('24.00', 'USD'),
    ],
    [
      'the previous and next products’',
      'en-US',
      `<div class="product-nav"><a href="/prev"><img src="/p.jpg"><span>Pan</span><span class="price">$15.00</span></a><div class="next"><a href="/next"><img src="/n.jpg"></a><a href="/next">Pot</a><span class="price">$25.00</span></div></div>${HEADING}<p class="price">$68.00</p>${buy()}`,
      priced('68.00', 'USD'),
    ],
    [
      'the price of six',
      'da',
      `<div class="m-product-price"><span>Pris ved 1 stk.</span><span class="h4">149,00 DKK</span></div><div><span>Pris ved 6 stk.</span><span>99,00 DKK</span></div>${buy('Læg i kurv')}`,
      priced('149.00', 'DKK'),
    ],
  ]);
});
