import { expect, test } from 'vitest';
import { parseAvailability, readButtonWording, readStockWording } from '../../src/values/availability.js';

test.each([
  ['https://schema.org/InStock', 'InStock'],
  ['http://www.schema.org/SoldOut/', 'OutOfStock'],
  ['schema:preorder', 'PreOrder'],
  ['https://schema.org/Out of stock', 'OutOfStock'],
  ['OUT_OF_STOCK', 'OutOfStock'],
  ['oos', 'OutOfStock'],
  ['onbackorder', 'BackOrder'],
  ['available for order', 'InStock'],
  ['ProductNotInStock', 'OutOfStock'],
  ['Auf Lager', 'InStock'],
  ['0', 'OutOfStock'],
  ['12', 'InStock'],
  [false, 'OutOfStock'],
  ['https://schema.org/', null],
  ['{{ product.available }}', null],
  ['constructor', null],
])('the markup value %s is %s', (raw, expected) => {
  expect(parseAvailability(raw)).toBe(expected);
});

/** In stock, out of stock, a negated in-stock phrase, and the buy button. */
const LANGUAGES = {
  ar: ['متوفر في المخزون', 'نفدت الكمية', 'غير متوفر حالياً', 'أضف إلى السلة'],
  bg: ['В наличност', 'Изчерпан', 'Не е наличен', 'Добави в количката'],
  bn: ['স্টকে আছে', 'স্টক আউট', 'উপলব্ধ নয়', 'কার্টে যোগ করুন'],
  ca: ['En estoc', 'Exhaurit', 'No està disponible', 'Afegeix a la cistella'],
  cs: ['Skladem > 5 ks', 'Vyprodáno', 'Není skladem', 'Přidat do košíku'],
  da: ['På lager', 'Udsolgt', 'Ikke på lager', 'Læg i kurv'],
  de: ['Sofort lieferbar', 'Leider ausverkauft', 'Derzeit nicht mehr lieferbar', 'In den Warenkorb'],
  el: ['ΑΜΕΣΑ ΔΙΑΘΕΣΙΜΟ', 'Εξαντλήθηκε', 'Μη διαθέσιμο', 'ΠΡΟΣΘΗΚΗ ΣΤΟ ΚΑΛΑΘΙ'],
  en: ['12 in stock', 'SOLD OUT', 'This item is no longer available', 'Add to Bag'],
  es: ['Hay existencias', 'Producto agotado', 'No disponible', 'Añadir a la cesta'],
  et: ['Laos', 'Laost otsas', 'Ei ole saadaval', 'Lisa ostukorvi'],
  fa: ['موجود در انبار', 'ناموجود', 'در انبار موجود نمی‌باشد', 'افزودن به سبد خرید'],
  fi: ['Varastossa', 'Tilapäisesti loppu', 'Ei varastossa', 'Lisää ostoskoriin'],
  fr: ['En stock', 'EPUISE', 'Ce produit n’est plus disponible', 'Ajouter au panier'],
  he: ['קיים במלאי', 'אזל מהמלאי', 'לא במלאי', 'הוספה לסל'],
  hi: ['स्टॉक में है', 'स्टॉक ख़त्म', 'अभी उपलब्ध नहीं है', 'कार्ट में जोड़ें'],
  hr: ['Na zalihi', 'Rasprodano', 'Nema na zalihi', 'Dodaj u košaricu'],
  hu: ['Raktáron', 'Elfogyott', 'Nincs készleten', 'Kosárba teszem'],
  id: ['Stok tersedia', 'Stok habis', 'Tidak tersedia', 'Tambah ke keranjang'],
  is: ['Til á lager', 'Uppselt', 'Ekki til á lager', 'Setja í körfu'],
  it: ['Disponibile', 'Esaurito', 'Attualmente non disponibile', 'Aggiungi al carrello'],
  ja: ['在庫あり', '申し訳ございません。売り切れです', '在庫がありません', 'カートに入れる'],
  ko: ['재고 있음', '일시품절입니다', '구매 불가', '장바구니 담기'],
  lt: ['Yra sandėlyje', 'Išparduota', 'Nėra sandėlyje', 'Į krepšelį'],
  lv: ['Ir noliktavā', 'Izpārdots', 'Nav noliktavā', 'Pievienot grozam'],
  ms: ['Ada stok', 'Habis dijual', 'Tiada dalam stok', 'Tambah ke troli'],
  nl: ['Nu op voorraad', 'Tijdelijk uitverkocht', 'Niet meer leverbaar', 'Toevoegen aan winkelwagen'],
  no: ['50+ på nettlager', 'Utsolgt', 'Ikke på lager', 'Legg i handlekurv'],
  pl: ['Dostępny', 'Brak w magazynie', 'Produkt nie jest dostępny', 'Dodaj do koszyka'],
  pt: ['Temos no estoque', 'Esgotado', 'Não está disponível', 'Adicionar à sacola'],
  ro: ['In stoc', 'Stoc epuizat', 'Nu este în stoc', 'Adaugă în coş'],
  ru: ['Есть в наличии', 'Товар закончился', 'Нет в наличии', 'В корзину'],
  sk: ['Na sklade', 'Vypredané', 'Nie je skladom', 'Vložiť do košíka'],
  sl: ['Na zalogi', 'Razprodano', 'Ni na zalogi', 'Dodaj v košarico'],
  sr: ['На стању', 'Rasprodato', 'Nema na stanju', 'Dodaj u korpu'],
  sv: ['Finns i lager', 'Slut i lager', 'Ej i lager', 'Lägg i varukorgen'],
  th: ['มีสินค้าพร้อมส่ง', 'สินค้าหมดชั่วคราว', 'ไม่มีสินค้า', 'หยิบใส่ตะกร้า'],
  tr: ['Stokta var', 'TÜKENDİ', 'Stokta yok', 'SEPETE EKLE'],
  uk: ['Є в наявності', 'Розпродано', 'Немає в наявності', 'Додати в кошик'],
  vi: ['Còn hàng', 'Tạm hết hàng', 'Không có sẵn', 'Thêm vào giỏ hàng'],
  zh: ['現貨供應', '已售罄', '暂时没有库存', '加入购物车'],
};

test.each(Object.entries(LANGUAGES))('stock and buy wording in %s', (_, [inStock, out, negated, buy]) => {
  expect([inStock, out, negated].map(readStockWording)).toEqual(['InStock', 'OutOfStock', 'OutOfStock']);
  expect([buy, out, inStock].map(readButtonWording)).toEqual(['buy', 'sold-out', null]);
});

test.each([
  ['Availability: Out of stock', 'OutOfStock'],
  ['In stock: 0', 'OutOfStock'],
  ['0 in stock', 'OutOfStock'],
  ['10 in stock', 'InStock'],
  ['Auf Lager: Nein', 'OutOfStock'],
  ['Dostępny: brak', 'OutOfStock'],
  ['Out of stock. Available again in March', 'OutOfStock'],
  ['Not available online', 'OutOfStock'],
  ['In stock (can be backordered)', 'InStock'],
  ["Don't wait, in stock now", 'InStock'],
  ['Item no. 12 in stock', 'InStock'],
  ['Available on backorder', 'BackOrder'],
  ['Disponible en précommande', 'PreOrder'],
  ['Available for pre-order', 'PreOrder'],
  ['Only 2 left', 'LimitedAvailability'],
  ['Only 0 left', 'OutOfStock'],
  ['Almost sold out', 'LimitedAvailability'],
  ['품절임박', 'LimitedAvailability'],
  ['Снят с производства', 'Discontinued'],
  ['Made to order', 'MadeToOrder'],
  ['Available in 3 colours', null],
  ['Pickup currently unavailable', null],
  ['No image available', null],
  ['Not available in stores', null],
  ['Email me when back in stock', null],
  ['Benachrichtigen, sobald verfügbar', null],
  ['Sold out? See similar kettles', null],
  ['Not sold out', null],
  ['在庫切れの場合はご連絡します', null],
  ['售完為止', null],
  ['Availability', null],
  ['Livestock feed', null],
])('"%s" says %s', (text, expected) => {
  expect(readStockWording(text)).toBe(expected);
});

test.each([
  ['Pre-order now', 'preorder'],
  ['Notify me when available', 'notify'],
  ['Avise-me quando chegar', 'notify'],
  ['Add to cart – £12.00', 'buy'],
  ['Add to wishlist', null],
  ['Buy now, pay later', null],
  ['Order history', null],
])('the button "%s" is %s', (text, expected) => {
  expect(readButtonWording(text)).toBe(expected);
});
