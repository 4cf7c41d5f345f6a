import { hasWording } from '../values/wording.js';
import { layoutOf } from './layout/layout.js';
import { Zone } from './layout/zones.js';
import type { Page } from './page.js';

/** The most characters of text on a challenge page. A longer page only embeds a captcha, as in a newsletter form. */
const LONGEST_CHALLENGE = 1_500;
/** A page with at most this many characters outside its frame is an empty shell that scripts have yet to fill. */
const LONGEST_SHELL = 250;
const MOST_PIECES_READ = 300;
/** A page whose heading announces a challenge may be this many times longer. */
const HEADED_CHALLENGE_FACTOR = 3;
/** A page that only its markup shows to be a challenge has fewer links and elements than these. */
const CHALLENGE_LINK_LIMIT = 10;
const CHALLENGE_ELEMENT_LIMIT = 500;
const NOT_FOUND_TITLE_LIMIT = 120;

const CHALLENGE_TEXT =
  /just a moment|attention required|access (to this page has been )?denied|access (is )?(blocked|restricted)|request (was )?(blocked|rejected|unsuccessful)|you('ve| have) been blocked|pardon our interruption|checking (your browser|if the site)|security check|robot check|robot or human|(are you|you('re| are)|i('m| am)) (not )?(a )?(human|robot|bot|person|real person)|verify (your identity|yourself)|human verification|press (&|and) hold|unusual (traffic|activity)|automated (access|requests|traffic)|too many requests|captcha|403 forbidden|zugriff verweigert|kein roboter|accès refusé|pas un robot|acceso denegado|no (eres|soy) un robot|accesso negato|не робот|доступ (запрещен|ограничен)|安全验证|アクセスが拒否/i;
/** Names that bot-defence products give their challenge pages. */
const CHALLENGE_MARK =
  /captcha|challenge-(form|running|stage|error)|cf[-_]chl|cf-(browser-verification|error-details)|_incapsula_resource|sec-if-cpt|awswaf|distil_r|perimeterx/i;

export function isChallenge(page: Page): boolean {
  const { pieces, name, amounts } = layoutOf(page);
  if (amounts.length > 1) return false;
  const text = pieces
    .slice(0, MOST_PIECES_READ)
    .filter(({ zones }) => !(zones & Zone.frame))
    .map((piece) => piece.text)
    .join(' ');
  if (text.length > LONGEST_CHALLENGE)
    return (
      amounts.length === 0 &&
      text.length < HEADED_CHALLENGE_FACTOR * LONGEST_CHALLENGE &&
      CHALLENGE_TEXT.test(name ?? '')
    );
  if (CHALLENGE_TEXT.test(`${page.title} ${text.replace(/protected by (re|h)captcha/gi, '')}`)) return true;
  const isMarked = ({ attribs }: Page['elements'][number]): boolean =>
    CHALLENGE_MARK.test(`${attribs.id} ${attribs.src} ${attribs.action}`.replace(/recaptcha/gi, ''));
  return (
    page.anchors.length < CHALLENGE_LINK_LIMIT &&
    page.elements.length < CHALLENGE_ELEMENT_LIMIT &&
    page.elements.some(isMarked)
  );
}

/** A "not found" page that was served as a success. */
export function isNotFoundPage(page: Page): boolean {
  const { name } = layoutOf(page);
  return [page.title, name ?? ''].some(
    (text) =>
      text.length < NOT_FOUND_TITLE_LIMIT &&
      (hasWording(text, 'notFound') || /^(error\W*)?404\b(?!\s?\p{L})|\berror\W*404\b/iu.test(text)),
  );
}

export function runsScripts(page: Page): boolean {
  return page.externalScriptCount > 0 || page.scripts.some(({ type }) => !type.includes('json'));
}

export function isShell(page: Page): boolean {
  if (!runsScripts(page)) return false;
  let length = 0;
  for (const { text, zones, control } of layoutOf(page).pieces) {
    if (!(zones & (Zone.frame | Zone.hidden | Zone.dialog)) && !control) length += text.length;
    if (length > LONGEST_SHELL) return false;
  }
  return true;
}
