/** Currencies whose code does not start with the code of every region that prices in them. */
export const SHARED_CURRENCIES: Record<string, string> = {
  EUR: 'AD AT AX BE BG BL CY DE EE ES EU FI FR GF GP GR HR IE IT LT LU LV MC ME MF MQ MT NL PM PT RE SI SK SM VA XK YT',
  USD: 'AS BQ EC FM GU IO MH MP PA PR PW SV TC TL US VG VI',
  GBP: 'GB GG IM JE UK',
  AUD: 'CC CX KI NF NR TV',
  NZD: 'CK NU PN TK',
  CHF: 'CH LI',
  DKK: 'FO GL',
  NOK: 'SJ',
  ILS: 'PS',
  MAD: 'EH',
  XAF: 'CF CG CM GA GQ TD',
  XOF: 'BF BJ CI GW ML NE SN TG',
  XPF: 'NC PF WF',
  XCD: 'AG AI DM GD KN LC MS VC',
  XCG: 'CW SX',
  CUP: 'CU',
  SLE: 'SL',
  VES: 'VE',
  ZWG: 'ZW',
};

/** Currencies that a region's shops priced in until lately, and that older pages still show. */
export const FORMER_CURRENCIES: Record<string, string> = { BG: 'BGN', HR: 'HRK', CW: 'ANG', SX: 'ANG' };

/** Languages whose shops nearly all serve one region. English, Spanish, Arabic and the like say nothing. */
export const REGION_OF_LANGUAGE: Record<string, string> = Object.fromEntries(
  `am:ET az:AZ be:BY bg:BG bn:BD bs:BA cs:CZ da:DK de:DE el:GR et:EE fa:IR fi:FI fil:PH fo:FO he:IL hi:IN hr:HR hu:HU
  hy:AM id:ID is:IS it:IT ja:JP ka:GE kk:KZ km:KH ko:KR lo:LA lt:LT lv:LV mk:MK mn:MN mr:IN ms:MY my:MM nb:NO ne:NP
  nl:NL nn:NO no:NO pl:PL ro:RO ru:RU si:LK sk:SK sl:SI sq:AL sr:RS sv:SE ta:IN te:IN th:TH tl:PH tr:TR uk:UA ur:PK
  uz:UZ vi:VN zh:CN`
    .split(/\s+/)
    .map((pair) => pair.split(':')),
);
