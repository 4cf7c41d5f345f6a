import { arabic } from './ar.js';
import { bulgarian } from './bg.js';
import { bengali } from './bn.js';
import { catalan } from './ca.js';
import { czech } from './cs.js';
import { danish } from './da.js';
import { german } from './de.js';
import { greek } from './el.js';
import { english } from './en.js';
import { spanish } from './es.js';
import { estonian } from './et.js';
import { persian } from './fa.js';
import { finnish } from './fi.js';
import { french } from './fr.js';
import { hebrew } from './he.js';
import { hindi } from './hi.js';
import { croatian } from './hr.js';
import { hungarian } from './hu.js';
import { indonesian } from './id.js';
import { icelandic } from './is.js';
import { italian } from './it.js';
import { japanese } from './ja.js';
import { korean } from './ko.js';
import type { Language } from './language.js';
import { lithuanian } from './lt.js';
import { latvian } from './lv.js';
import { malay } from './ms.js';
import { dutch } from './nl.js';
import { norwegian } from './no.js';
import { polish } from './pl.js';
import { portuguese } from './pt.js';
import { romanian } from './ro.js';
import { russian } from './ru.js';
import { slovak } from './sk.js';
import { slovene } from './sl.js';
import { serbian } from './sr.js';
import { swedish } from './sv.js';
import { thai } from './th.js';
import { turkish } from './tr.js';
import { ukrainian } from './uk.js';
import { vietnamese } from './vi.js';
import { chinese } from './zh.js';

export const LANGUAGES: readonly Language[] = [
  arabic,
  bulgarian,
  bengali,
  catalan,
  czech,
  danish,
  german,
  greek,
  english,
  spanish,
  estonian,
  persian,
  finnish,
  french,
  hebrew,
  hindi,
  croatian,
  hungarian,
  indonesian,
  icelandic,
  italian,
  japanese,
  korean,
  lithuanian,
  latvian,
  malay,
  dutch,
  norwegian,
  polish,
  portuguese,
  romanian,
  russian,
  slovak,
  slovene,
  serbian,
  swedish,
  thai,
  turkish,
  ukrainian,
  vietnamese,
  chinese,
];
