import { isLocaleSegment } from '../../identity/locale-prefix.js';
import { isProductSegment, segmentsOf } from '../../identity/url-parts.js';

const segmentPatternOf = (words: string): RegExp =>
  new RegExp(`^(${words.trim().split(/\s+/).join('|')})(\\.\\w{2,5})?$`);

/**
 * These count only as the first section of a path, since a shop may sell baskets: `/basket`, but not `/gifts/basket`.
 */
const SECTION = segmentPatternOf(`
  cart basket bag accounts? customers? user profile auth orders? register sign-?up compare admin wp-admin cdn-cgi
  panier compte commande connexion konto cesta cuenta conta carro cos kosar ucet sepet korzina`);

/** These count in any segment of a path. */
const ANY_SEGMENT = segmentPatternOf(`
  (shopping|view|my)[-_]?(cart|basket|bag) add[-_]?to[-_]?(cart|basket|bag|wishlist|compare) (cart|basket)[-_]?add
  check-?outs? (checkout|account)_\\w+ ([a-z]+-)?log(in|out|off)([-_][a-z]+)* log[-_](in|out|off) sign[-_]?(in|out)
  (my|your|create|customer)[-_]?account customer_authentication
  wish-?list product_compare warenkorb kasse mein-?konto kundenkonto anmelden abmelden merkzettel mon-compte
  deconnexion carrito mi-cuenta carrello carrinho minha-conta winkelwagen winkelmand(je)? afrekenen inloggen uitloggen
  varukorg kassa handlekurv koszyk logowanie wyloguj kosik ostoskori`);

/** Folders that are skipped to find a path's first section, so that `/shop/cart` counts like `/cart`. */
const SHOP_FOLDER = /^(shop|store|boutique|tienda|index\.php|ajax|api)$/;
const BASKET_ACTION =
  /\/(cart|basket|bag)\/(add|change|update|remove|clear)\b|\/(cart|basket|account)\.(php|aspx?|jsp)$/i;

const ACTING_PARAMETER =
  /^(add[-_]?to[-_]?\w+|remove[-_]item|log[-_]?(out|off)|mylogout|account|(set|change|switch)?[-_]?currency|id_currency|___store|_wpnonce)$/i;
const ROUTING_PARAMETER = /^(action|do|act|task|cmd|route|rt|controller|main_page|dispatch|cl|fnc|page|view)$/i;
const ACTING_VALUE =
  /^(add|buy([-_]?now)?|add[-_]?(to\w*|product|item)|tobasket|(shopping_)?cart|basket|order|checkout\w*|(my-?)?account|auth\w*|log[-_]?(in|out|off)|\w*wishlist\w*|\w*compare)([/.]|$)/i;

const FILE =
  /\.(jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|pdf|docx?|xlsx?|pptx?|csv|zip|rar|7z|gz|exe|dmg|mp[34]|mov|avi|webm|css|js|json|xml|rss|atom|oembed|woff2?|ttf)$/i;

/** A link that acts for a shopper, or changes the market: basket, checkout, account, logout, currency. */
export function isShopperLink(url: URL): boolean {
  const segments = segmentsOf(url);
  const section = segments.find((segment) => !isLocaleSegment(segment) && !SHOP_FOLDER.test(segment)) ?? '';
  // A product's slug may contain any of these words.
  const named = isProductSegment(segments.at(-2)) ? segments.slice(0, -1) : segments;
  if (SECTION.test(section) || named.some((segment) => ANY_SEGMENT.test(segment))) return true;
  if (BASKET_ACTION.test(url.pathname)) return true;
  if (!url.search) return false;
  return [...url.searchParams].some(
    ([name, value]) => ACTING_PARAMETER.test(name) || (ROUTING_PARAMETER.test(name) && ACTING_VALUE.test(value)),
  );
}

export function isFileLink({ pathname }: URL): boolean {
  return FILE.test(pathname);
}
