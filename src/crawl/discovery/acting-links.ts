import { kindOfParameter } from '../../identity/parameters.js';
import { isProductSegment, segmentsOf, withoutExtension } from '../../identity/url-parts.js';
import { isShopperLink } from './forbidden-links.js';

const alternativesOf = (words: string): string => `(${words.trim().split(/\s+/).join('|')})`;

/** Parameters whose value is a command. */
const COMMAND_PARAMETER = /^(action|aktion|accion|azione|akce|akcja|do|act|task|cmd|op|fnc|func(tion)?|mode|_a)$/i;
/** Verbs that start a command, as in `action=addItem`. The command is matched without its separators. */
const VERBS = alternativesOf(`
  add(?!ress) buy cart basket notify subscribe unsubscribe remove delete del$ clear empty update save set(?!s) switch
  change(?!log) vote rate$ like$ follow watch(?!es) report send share tell write compare wish favou?rite bookmark remind
  redirect track login logout logoff register reorder quote custorder to(basket|cart|compare|notice|wish)\\w*
  merken kaufen vergleich ajout\\w* anadir agregar comprar aggiungi dodaj pridat toevoegen`);
const COMMAND = new RegExp(`^${VERBS}|(add|remove|delete|notify|compare|wishlist|tocart|tobasket)$`);

/**
 * Pages that perform an action or hold a form for one, such as `/tell-a-friend`. A whole path segment or route is
 * matched, without its separators.
 */
const ACTING_PAGE = new RegExp(
  `^(product|products|catalog|customer|store|stores)?${alternativesOf(`
    add(product)?to\\w*(cart|basket|bag|list|compare|favou?rites?)\\w* addproduct(link)? remove(from\\w+|item)
    (tell|refer|send|sendto|e?mail|e?mailto)a?friend\\w* send2friend recommend(ation)?form askaquestion
    (write|add|new|submit|post)a?reviews? reviews?(write|add|new|post|form) (write|add)(comment|rating)
    compare(products|list|add)? productscomparison comparison (my|mein)?(wishlist|watchlist|merkzettel)\\w* shoppinglist shopcart
    notify(me)? notifications (stock|price|mail)(alerts?|notif\\w+) backinstock\\w* productalert
    (un)?subscribe(newsletter)? newsletter(subscribe|signup)? (change|set|switch)(language|currency|locale|store|taxtype) (language|currency|locale|store)switch\\w*
    (password|pass)(forgotten|recovery|reset) (forgot|lost|reset)password popupimage\\w* redirect
    merkliste wunschliste wunschzettel vergleichsliste produktvergleich weiterempfehlen bewertungschreiben
    listedenvies listedesouhaits comparateur envoyeraunami listadedeseos listadeseos comparador listadesideri
    verlanglijst(je)? ulubione schowek porownanie oblibene porovnani izbrannoe sravnenie`)}$`,
);
/** A path segment that is a verb, as in `/note/add/ordernumber/7`, `/reviews/write.php` and `/cart/remove`. */
const ACTING_STEP = /^(add|remove|delete|write|send|toggle|vote)$/;
/** A currency switch whose script takes the code from `href="EUR"`. */
const CURRENCY_CHOICE = /\/(EUR|USD|GBP|CHF|CAD|AUD|JPY|PLN|CZK|SEK|DKK|NOK|RUB|UAH|TRY|INR|BRL)$/;
/** `/currency/switch` changes the market. After any other segment, as in `/games/switch`, the word names a category. */
const SWITCH_PATH = /\/(store|language|locale|currency)\/switch\b/i;
/** Parameters that carry a CSRF token or the like, which only a link that changes something needs. */
const FORM_TOKEN = /^(form_key|uenc|_?csrf\w*|_token|authenticity_token|replytocom)$/i;
/** Parameters whose name is the action, as in `?compare=7`, `?wishlist_add=7` and `?notify[]=7`. */
const ACTING_NAME =
  /^(add|buy(_?now)?|notify|remove|delete|(set|change|switch)_?(lang\w*|locale)|(add_?|to_?)?(compare|wish_?list|favou?rite)(_?(add|id))?)(\[\w*\])?$/i;

/**
 * Whether following a link would do something for a shopper, or open a form for it: a basket, a wish list, a
 * comparison, a notification, a review or a mail to a friend. A crawl never asks for these, whatever robots.txt allows.
 */
export function isActingLink(url: URL): boolean {
  if (isCommandLink(url) || CURRENCY_CHOICE.test(url.pathname) || SWITCH_PATH.test(url.pathname)) return true;
  const segments = segmentsOf(url).map(withoutExtension);
  return segments.some((segment, at) => {
    // A product's slug may contain any of these words.
    if (at === segments.length - 1 && isProductSegment(segments[at - 1])) return false;
    const isVerb = ACTING_STEP.test(segment) && (at > 0 || url.search !== '');
    return isVerb || ACTING_PAGE.test(lettersAndDigitsOf(segment));
  });
}

/**
 * Whether the link certainly performs an action. This narrower test is for cards and sitemaps, which may name a product
 * such as a notepad at `/shopping-list`.
 */
export function isCommandLink(url: URL): boolean {
  return isShopperLink(url) || (url.search !== '' && [...url.searchParams].some((pair) => isActingParameter(...pair)));
}

function isActingParameter(name: string, value: string): boolean {
  if (FORM_TOKEN.test(name) || ACTING_NAME.test(name)) return true;
  if (COMMAND_PARAMETER.test(name) && COMMAND.test(lettersAndDigitsOf(value))) return true;
  if (kindOfParameter(name) !== 'route' && name !== 'page') return false;
  const steps = value.toLowerCase().split(/[/.|]/);
  return (
    [value, ...steps].some((step) => ACTING_PAGE.test(lettersAndDigitsOf(step))) || ACTING_STEP.test(steps.at(-1) ?? '')
  );
}

function lettersAndDigitsOf(text: string): string {
  return text.toLowerCase().replace(/[^a-z\d]/g, '');
}
