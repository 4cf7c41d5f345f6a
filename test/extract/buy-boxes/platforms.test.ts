import { describe } from 'vitest';
import { buy, NAME, priced, testBuyBoxes } from './full-page.js';

describe('a buy box in the manner of', () => {
  testBuyBoxes([
    [
      'OpenCart',
      'en',
      `<ul class="list-unstyled"><li>Brand: <a href="/b">Hobforge</a></li><li>Product Code: CK 17</li><li>Reward Points: 600</li><li>Availability: In Stock</li></ul><ul class="list-unstyled"><li><span style="text-decoration: line-through;">$122.00</span></li><li><h2>$110.00</h2></li><li>Ex Tax: $90.00</li><li>Price in reward points: 400</li><li><hr></li><li>10 or more $107.60</li><li>20 or more $94.40</li></ul><select><option>Red (+$4.80)</option></select>${buy()}`,
      priced('110.00', 'USD', { regularPrice: '122.00', sku: 'CK 17' }),
    ],
    [
      'Zen Cart',
      'en',
      `<h2 id="productPrices" class="productGeneral"><span class="normalprice">$49.99 </span>&nbsp;<span class="productSpecialPrice">$39.99</span><span class="productPriceDiscount"><br>Save:&nbsp;20% off</span></h2><ul id="productDetailsList"><li>Model: CK-17</li><li>Shipping Weight: 7lbs</li><li>12 Units in Stock</li></ul>${buy()}`,
      priced('39.99', 'USD', { regularPrice: '49.99' }),
    ],
    [
      'osCommerce',
      'en',
      `<h1 style="float:right"><del>$49.99</del> <span class="productSpecialPrice">$39.99</span></h1><h1>${NAME}<br><span class="smallText">[CK17]</span></h1><p>A kettle.</p>${buy()}`,
      priced('39.99', 'USD'),
    ],
    [
      'Volusion',
      'en',
      `<font class="productnamecolorLARGE colors_productname"><span>${NAME}</span></font><table><tr><td><div class="product_listprice"><b>List Price: $59.00</b></div><font class="text colors_text"><b><font class="pricecolor colors_productprice"><div class="product_productprice"><b>Our Price: </b> $49.00</div></font></b></font><b><div class="product_saleprice">Sale Price: <span>$44.00</span></div></b><div class="product_yousave">You save $15.00!</div><b>Availability:</b> Usually Ships in 24 Hours<br><i><b>Product Code:</b> <span class="product_code">CK17</span></i></td></tr></table><input type="image" alt="Add to cart" src="/b.gif">`,
      priced('44.00', 'USD', { sku: 'CK17' }),
    ],
    [
      'JTL',
      'de',
      `<div class="price_wrapper"><div class="price h1 special-price"><span>1.049,00 € <span class="footnote-reference">*</span></span></div><div class="price-note"><div class="base-price"><span class="value">617,06 € pro 1 l</span></div><div class="vat_info">inkl. 19% USt. , zzgl. <a href="/versand" class="shipment">Versand</a></div><div class="text-danger text-stroke old-price">Alter Preis: 1.199,00 €</div><div class="suggested-price"><span>Unverbindliche Preisempfehlung des Herstellers</span>: <span class="value">1.299,00 €</span></div><div class="yousave">(Sie sparen <span class="percent">19%</span>, also <span class="value">250,00 €</span>)</div></div></div>${buy('In den Warenkorb')}`,
      priced('1049.00', 'EUR'),
    ],
    [
      'Gambio',
      'de',
      `<div class="price-container"><div class="current-price-container"><span class="productOldPrice">Statt 59,90 EUR</span><br> Nur 49,90 EUR<br><span class="gm_products_vpe products-vpe">29,35 EUR pro Liter</span></div><p class="tax-shipping-text">inkl. 19% MwSt. zzgl. Versand</p></div>${buy('In den Warenkorb')}`,
      priced('49.90', 'EUR', { regularPrice: '59.90' }),
    ],
    [
      'Shopware 6, with quantity prices',
      'de',
      `<div class="product-detail-price-container"><table class="table product-block-prices-grid"><thead><tr><th>Anzahl</th><th>Stückpreis</th></tr></thead><tbody><tr class="product-block-prices-row"><th>Bis <span class="product-block-prices-quantity">9</span></th><td class="product-block-prices-cell"><div>12,90&nbsp;€*</div></td></tr><tr class="product-block-prices-row"><th>Bis <span>49</span></th><td class="product-block-prices-cell"><div>11,90&nbsp;€*</div></td></tr><tr class="product-block-prices-row"><th>Ab <span>50</span></th><td class="product-block-prices-cell"><div>9,90&nbsp;€*</div></td></tr></tbody></table></div><p>Preise inkl. MwSt. zzgl. Versandkosten</p>${buy('In den Warenkorb')}`,
      priced('12.90', 'EUR', { regularPrice: null }),
    ],
    [
      'OXID',
      'de',
      `<div class="pricebox"><label class="price-old"><del>59,00 €</del></label><label id="productPrice" class="price"><span><span class="price-from"></span><span class="price">49,00</span><span class="currency">€</span><span class="price-markup">*</span></span></label></div><span id="productPriceUnit">1.7 Liter | 28,82 €/Liter</span>${buy('In den Warenkorb')}`,
      priced('49.00', 'EUR'),
    ],
    [
      'Shoptet',
      'cs',
      `<div class="p-final-price-wrapper"><span class="price-standard"><span>1 590 Kč</span></span><span class="price-save">–18 %</span><strong class="price-final"><span class="price-final-holder">1 290 Kč</span></strong><span class="price-additional">1 066,12 Kč bez DPH</span><span class="price-measure">Měrná cena: 758,82 Kč / 1 l</span></div><span class="availability-label">Skladem</span><span class="p-code"><span class="p-code-label">Kód:</span><span>1207/MED</span></span>${buy('Přidat do košíku')}`,
      priced('1290.00', 'CZK', { sku: '1207/MED' }),
    ],
    [
      'UNAS',
      'hu',
      `<div class="artdet__prices"><div class="artdet__price-base product-price--base"><span class="price-gross-format"><span class="price-gross">12 990</span><span class="price-currency"> Ft</span></span></div><div class="artdet__price-discount product-price--sale"><span class="price-gross-format"><span class="price-gross">9 990</span><span class="price-currency"> Ft</span></span></div></div><div>Vásárlás után járó pontok: 100 Ft</div>${buy('Kosárba')}`,
      priced('9990.00', 'HUF'),
    ],
    [
      'IdoSell',
      'pl',
      `<div class="projector_prices"><div class="projector_prices__srp_wrapper"><span>Cena katalogowa:</span><span class="projector_prices__srp">249,00 zł</span></div><div class="projector_prices__price_wrapper"><strong class="projector_prices__price"><span>199,00 zł</span></strong><div class="projector_prices__info"><span class="projector_prices__vat"> brutto</span><span>/</span><span>1</span><span>szt.</span></div></div><div class="projector_prices__points">Możesz kupić za 1990 pkt.</div></div><div>Darmowa dostawa od 200,00 zł</div>${buy('Dodaj do koszyka')}`,
      priced('199.00', 'PLN'),
    ],
    [
      'Shoper',
      'pl',
      `<div class="availability"><span class="first">Dostępność:</span><span class="second">duża ilość</span></div><div class="shipping-costs"><span class="first">Dostawa:</span><span class="second"><span class="lowest-cost">od 12,99 zł</span><span class="lowest-cost-shipping">- Paczkomaty</span></span></div><div class="price"><span class="price-name">Cena brutto:</span><em class="main-price">123,00 zł</em><del class="none"></del></div><div class="price-netto"><span class="price-name">Cena netto:</span><em>100,00 zł</em></div>${buy('Do koszyka')}`,
      priced('123.00', 'PLN'),
    ],
    [
      'Bitrix',
      'ru',
      '<div class="product-item-detail-info-container"><div class="product-item-detail-price-old">5 990 руб.</div><div class="product-item-detail-price-current">4 990 руб.</div><div class="item_economy_price">Экономия 1 000 руб.</div></div><div>Артикул: 17-КТ-01</div><a class="btn btn-primary product-item-detail-buy-button" href="javascript:void(0);"><span>В корзину</span></a>',
      priced('4990.00', 'RUB', { sku: '17-КТ-01' }),
    ],
    [
      'EC-CUBE',
      'ja',
      `<div class="ec-productRole__priceRegular"><span>通常価格：<span class="price01-default">￥3,300</span></span><span class="ec-productRole__priceRegularTax">税込</span></div><div class="ec-productRole__price"><div class="ec-price"><span class="ec-price__price price02-default">￥3,080</span><span class="ec-price__tax">税込</span></div></div><div>商品コード： <span>sand-01</span></div>${buy('カートに入れる')}`,
      priced('3080', 'JPY', { sku: 'sand-01' }),
    ],
    [
      'Color Me',
      'ja',
      `<table><tr><th>型番</th><td>CK-17</td></tr><tr><th>定価</th><td>5,500円(税500円)</td></tr><tr><th>販売価格</th><td>4,400円(税400円)</td></tr><tr><th>在庫数</th><td>3</td></tr></table>${buy('カートに入れる')}`,
      priced('4400', 'JPY'),
    ],
    [
      'ECShop',
      'zh-CN',
      '<ul><li><strong>商品货号：</strong>ECS000017</li><li><strong>市场价格：</strong><font class="market">￥358元</font></li><li><strong>本店售价：</strong><font class="shop" id="ECS_SHOPPRICE">￥298元</font></li><li><strong>注册用户：</strong><font class="shop">￥288元</font></li><li><strong>vip：</strong><font class="shop">￥268元</font></li></ul><a href="javascript:addToCart(17)"><img src="/bnt_cat.gif"></a>',
      priced('298.00', 'CNY', { sku: 'ECS000017' }),
    ],
    [
      'Shopline',
      'zh-TW',
      `<div class="Product-promotions"><p>全店，滿NT$1,500免運</p><p>指定商品，滿NT$2,000折NT$200</p></div><div class="price-box"><div class="price-sale price js-price">NT$1,280</div><div class="price-regular price js-price price-crossed">NT$1,680</div></div>${buy('加入購物車')}<div><h4>以優惠價加購商品</h4><label><input type="checkbox">濾網 <span class="price">優惠價 NT$99</span></label></div>`,
      priced('1280.00', 'TWD'),
    ],
    [
      'Haravan',
      'vi',
      `<div class="product-price" id="price-preview"><span class="pro-sale">-20%</span><span class="pro-price">399,000₫</span><del>499,000₫</del></div><div class="coupon"><p>Giảm 50.000đ cho đơn từ 500.000đ</p></div>${buy('Thêm vào giỏ')}`,
      priced('399000', 'VND'),
    ],
    [
      'Salla',
      'ar',
      `<div class="flex"><h2 class="total-price font-bold text-xl">١٩٩ <i class="sicon-sar"></i></h2><span class="before-price line-through">٢٤٩ <i class="sicon-sar"></i></span></div><small>السعر شامل الضريبة</small><div>أو قسم فاتورتك بقيمة 49.75 ر.س على 4 دفعات</div>${buy('إضافة للسلة')}`,
      priced('199.00', 'SAR'),
    ],
    [
      'Shopify',
      'en',
      `<div class="price price--large price--show-badge"><div class="price__container"><div class="price__regular"><span class="visually-hidden">Regular price</span><span class="price-item price-item--regular">Rs. 1,499.00</span></div><div class="price__sale"><span class="visually-hidden">Regular price</span><span><s class="price-item price-item--regular"></s></span><span class="visually-hidden">Sale price</span><span class="price-item price-item--sale">Rs. 1,499.00</span></div></div><span class="badge price__badge-sale">Sale</span><span class="badge price__badge-sold-out">Sold out</span></div><script>Shopify.currency = {"active":"INR","rate":"1.0"};</script>${buy()}`,
      priced('1499.00', 'INR', { availability: 'InStock' }),
    ],
    [
      'Odoo',
      'en-US',
      '<div class="product_price"><h3 class="css_editable_mode_hidden"><span class="oe_price">$&nbsp;<span class="oe_currency_value">750.00</span></span><span style="display:none;">750.0</span><span class="text-danger oe_default_price d-none" style="text-decoration: line-through;">$&nbsp;<span class="oe_currency_value">750.00</span></span></h3></div><label><span>Aluminium</span><span class="badge"><span class="sign_badge_price_extra">+</span><span class="variant_price_extra">$&nbsp;<span class="oe_currency_value">50.40</span></span></span></label><a id="add_to_cart" role="button" href="#">Add to cart</a>',
      priced('750.00', 'USD'),
    ],
    [
      'VTEX',
      'pt-BR',
      `<span class="sellingPriceValue"><span class="currencyContainer"><span class="currencyCode">R$</span><span class="currencyLiteral">&nbsp;</span><span class="currencyInteger">1</span><span class="currencyGroup">.</span><span class="currencyInteger">299</span><span class="currencyDecimal">,</span><span class="currencyFraction">90</span></span></span>${buy('Comprar')}`,
      priced('1299.90', 'BRL'),
    ],
    [
      'VTEX, without cents',
      'es-CO',
      `<span class="sellingPriceValue"><span class="currencyContainer"><span class="currencyCode">$</span><span class="currencyLiteral">&nbsp;</span><span class="currencyInteger">1</span><span class="currencyGroup">.</span><span class="currencyInteger">299</span><span class="currencyGroup">.</span><span class="currencyInteger">900</span></span></span>${buy('Comprar')}`,
      priced('1299900.00', 'COP'),
    ],
    [
      'Magento, with quantity prices',
      'en-US',
      `<div class="price-box"><span class="price">$12.00</span></div><ul class="prices-tier items"><li class="item">Buy 10 for <span class="price-container price-tier_price"><span class="price">$11.00</span></span> each and <strong>save 8%</strong></li></ul>${buy()}`,
      priced('12.00', 'USD', { regularPrice: null }),
    ],
    [
      'Tiendanube',
      'es-AR',
      `<div class="price-container"><span class="js-compare-price-display price-compare">$150.000,00</span><span class="js-price-display" id="price_display">$121.000,00</span></div><div><span>Precio sin impuestos nacionales</span> <span class="js-price-without-taxes">$100.000,00</span></div><div><span class="js-payment-discount-price">$108.900,00</span> <span>con Transferencia</span></div><div>3 cuotas sin interés de <span>$40.333,33</span></div>${buy('Agregar al carrito')}`,
      priced('121000.00', 'ARS'),
    ],
  ]);
});
