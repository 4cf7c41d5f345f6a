const codes = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

/** Languages in which shops in many countries are written. */
const WIDESPREAD_LANGUAGES = codes('ar ca de en es fr it nl pt ru sv zh');
const LANGUAGES = codes(`
  af ar az be bg bn bs ca cs cy da de el en es et eu fa fi fr ga gl he hi hr hu hy id is it ja ka kk km ko lb lt lv mk
  mn ms mt nb ne nl nn no pl pt ro ru si sk sl sq sr sv sw ta th tl tr uk ur uz vi zh`);
/** Markets that shops have a section for. Tuvalu (`tv`) and Djibouti (`dj`) are left out, being likelier categories. */
const COUNTRIES = codes(`
  ae al am ar at au az ba bd be bg bh bo br by ca ch cl cn co cr cy cz de dk do dz ec ee eg es eu fi fr gb ge gr gt hk
  hr hu id ie il in is it jo jp ke kr kw kz lb li lk lt lu lv ma md me mk mt mx my ng nl no nz om pa pe ph pk pl pr pt
  py qa ro rs ru sa se sg si sk th tn tr tw ua uk us uy uz ve vn za`);
const SCRIPTS_AND_AREAS = codes('hans hant latn cyrl int intl row ww');

/** Whether a path segment names a language or a market (`de`, `en-gb`, `ch-fr`), and not goods (`tv`, `hi-fi`). */
export function isLocaleSegment(segment: string | undefined): segment is string {
  const [, first, second] = /^([a-z]{2})(?:[-_]([a-z]{2,4}))?$/.exec(segment ?? '') ?? [];
  if (first === undefined) return false;
  if (second === undefined) return LANGUAGES.has(first) || COUNTRIES.has(first);
  return isSpokenIn(first, second) || isSpokenIn(second, first);
}

function isSpokenIn(language: string, place: string): boolean {
  if (!LANGUAGES.has(language)) return false;
  if (WIDESPREAD_LANGUAGES.has(language) && place.length === 2) return true;
  if (SCRIPTS_AND_AREAS.has(place) || place === language) return true;
  return new Intl.Locale(language).maximize().region?.toLowerCase() === place;
}
