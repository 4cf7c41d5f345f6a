const SIZE_WORDS: Record<string, number> = Object.assign(Object.create(null), {
  ...{
    pico: 16,
    icon: 32,
    tiny: 50,
    mini: 60,
    xs: 60,
    th: 100,
    cart: 80,
    thumb: 100,
    thumbs: 100,
    thumbnail: 100,
    thumbnails: 100,
  },
  ...{ compact: 160, small: 200, sm: 200, preview: 250, home: 250, medium: 400, med: 400, md: 400, normal: 400 },
  ...{ grande: 600, large: 800, lrg: 800, lg: 800, big: 800, xl: 1_000, xlarge: 1_000, xxl: 1_200, thickbox: 1_200 },
  ...{
    enlarge: 1_500,
    zm: 1_500,
    zoom: 1_500,
    full: 2_000,
    master: 2_048,
    scaled: 2_560,
    original: 4_000,
    originals: 4_000,
  },
});
const WIDTH_OF_LETTER: Record<string, number> = { s: 200, m: 400, l: 800 };
/** The width assumed for a URL that names no size, which is usually the original image. */
const UNSIZED_WIDTH = 1_600;
const SIZE_WORD = Object.keys(SIZE_WORDS).join('|');

/** Image services add their settings after it: `.jpg;maxWidth=64`, `.jpg_220x220.avif`. */
const EXTENSION = /\.(?:jpe?g|png|webp|avif|gif|bmp|tiff?|heic|jfif|pjpg)(?:[._;!@][^/]*)?$/;
/** As in `-300x300`, `_600x`, `_110x110_crop_center@2x`, `_large`, `._AC_SX679_`, `__87208.1522858710.450.800` and `s-l500`. */
const SIZE_IN_NAME = new RegExp(
  String.raw`(?:[_.,-](?:\d{2,4}x\d{0,4}[a-z]?|x\d{2,4}|w\d{2,4}|\d{2,4}(?:w|px)|crop_[a-z]+|progressive|${SIZE_WORD})|@\dx){1,4}$|\._[\w,+%-]*_$|(?<=\.\d{10})\.\d{2,4}\.\d{2,4}$|(?<=^s-l)\d+$|(?<=\d)(?:[_-](?:x{0,2}l|[sm])|x[sl]|(?<=\d{8})[sml])$|(?<=\d{5})_\d{2,4}(?=_[a-z]$)|^(?:[a-z]{2}_(?:\d+|full)x(?:\d+|n|full)\.|(?:${SIZE_WORD})[_-](?=.{4}))`,
  'g',
);
/** As in `/800x800/`, `/1280_1280_0/`, `/w_400,c_pad/`, `/s--signature--/`, `/cache/<hash>/` and `/12-large_default/`. */
const SIZE_IN_FOLDERS = new RegExp(
  String.raw`/cache(?:/\d{1,2}/\w+)?(?:/\d*x\d*)?/[\da-f]{32}(?=/)|/(?:(?:resize_)?cache|(?:${SIZE_WORD})(?:_images)?|x{0,2}[sml]|[\w-]{0,12}?\d{2,4}x\d{2,4}[\w-]{0,12}|\d{2,4}[xw]|\d{2,4}_\d{2,4}(?:_\d+)?|s--[\w-]+--|[^/]{0,80}\b(?:[wh]|width|height)[_=]\d[^/]*)(?=/)|(?<=/\d{1,9})-[a-z_]+(?:\dx)?(?=/)`,
  'g',
);
const SIZE_PARAMETER = /^(?:w|h|width|height|wid|hei|sw|sh|size|imwidth|odnwidth|maxwidth)$/i;
const PHOTO_PARAMETER = /^(?:\w*id|\w*img|\w*image|file\w*|src|path|name|pic\w*|photo|key|n|i|index)$/i;
const SIZE_NUMBER =
  /(\d{2,4})(?:x|w\b|px)|(?:\bx|_x|\bw_?|_s[xlsy]|_u[sxl]|s-l|width=)(\d{2,4})|[/.](\d{2,4})[_.]\d{2,4}\b/;
const LONGEST_ADDRESS = 2_000;

const NOT_A_PHOTO =
  /(?:^|[^a-z])(?:placeholder|1x1|no[-_]?(?:image|img|photo|picture|pic|foto)|kein[-_]?bild|image[-_]?(?:not[-_]|un)available)(?![a-z])|^(?:pixel|default|clear|empty|grey-pixel|s|coming[-_]?soon)\.(?:gif|png)|\.(?:svg|mp4|webm|m3u8|pdf)$/i;
/** Shops also sell spinners and blank shirts, so these words count only in a short name of a GIF or PNG. */
const LOADING_PICTURE =
  /^(?:[a-z]+[-_])?(?:sprites?|spinner|loading|loader|lazy(?:load)?|blank|spacer|transparent)(?:[-_]?(?:[\dx]+|bg|img|image|pixel))?\.(?:gif|png)$/i;
const DECORATION =
  /(?:^|[^a-z])(?:logos?|icons?|badges?|flags?|payments?|stars?|ratings?|avatar|(?:left|right)?arrows?|btn|buttons?|play|close|social|share|sns|swatch(?:es)?|^og(?:g|img|image)?|^meta)(?![a-z])/i;
/** Where a shop keeps the pictures of its design. */
const THEME_FOLDER = /\/(?:themes?|skins?|templates?|common|icons?|gfx|layout|design)\//i;

/** Image services take the real address as a parameter or as the end of their path. */
function innerAddress(address: string): string {
  const wrapped =
    /[?&](?:url|src|image|img)=((?:https?(?::|%3a)|\/|%2f)[^&]+)/i.exec(address)?.[1] ??
    /[?&]\w+=([^&=]{1,300}\.(?:jpe?g|png|webp))(?:&|$)/i.exec(address)?.[1];
  const inner = wrapped ? wrapped.replace(/%(2f|3a|3f|3d|26)/gi, decodeURIComponent) : address;
  const start = inner.search(/(?<=\/)https?:\//);
  return start > 0 ? inner.slice(start) : inner;
}

/**
 * An image's URL, with a key that identifies the photo and a guess at its width. Both are computed on first use, since
 * most callers need only the name.
 */
export class Photo {
  /** The file's name, without anything that sets a size. Some platforms give every photo of a product the same one. */
  readonly name: string;
  private readonly folders: string;
  private readonly file: string;
  private readonly extension: string;
  private knownKey: string | undefined;
  private knownWidth: number | undefined;

  constructor(readonly address: string) {
    const [location = '', query = ''] = innerAddress(address.slice(0, LONGEST_ADDRESS)).toLowerCase().split(/[?#]/);
    const path = location.replace(/^(?:https?:)?\/\/?[^/]*\.[^/]*(?=\/)/, '');
    const cut = path.lastIndexOf('/') + 1;
    this.folders = `/${path.slice(0, cut)}`.replace('//', '/');
    this.extension = EXTENSION.exec(path.slice(cut))?.[0] ?? '';
    this.file = path.slice(cut, path.length - this.extension.length);
    // A script such as image.php names the photo in its query.
    const named = this.extension ? '' : query.split('&').filter(isPhotoParameter).join('&');
    this.name = (this.file.replace(SIZE_IN_NAME, '') || this.file) + named;
  }

  /** The path without anything that sets a size. Equal keys are one photo. */
  get key(): string {
    this.knownKey ??= this.folders.replace(SIZE_IN_FOLDERS, '') + this.name;
    return this.knownKey;
  }

  /** A guess at the width in pixels. */
  get width(): number {
    this.knownWidth ??= widthOf(this.address, this.sizing());
    return this.knownWidth;
  }

  /** The parts of the path that set a size. */
  private sizing(): string {
    const [inFolders, inName] = [this.folders.match(SIZE_IN_FOLDERS), this.file.match(SIZE_IN_NAME)];
    return `${inFolders?.join('') ?? ''}/${inName?.join('') ?? ''}${this.extension}`;
  }
}

export function photoAt(address: string): Photo {
  return new Photo(address);
}

function isPhotoParameter(pair: string): boolean {
  const [name = ''] = pair.split('=');
  return PHOTO_PARAMETER.test(name) && !SIZE_PARAMETER.test(name);
}

function widthOf(address: string, sizing: string): number {
  for (const [, name = '', value = ''] of address.matchAll(/[?&,;/](\w{1,9})[=_](\w{1,9})/g)) {
    if (SIZE_PARAMETER.test(name)) return Number.parseInt(value, 10) || (SIZE_WORDS[value] ?? SIZE_WORDS.large ?? 0);
  }
  const number = SIZE_NUMBER.exec(sizing)?.slice(1).find(Boolean);
  if (number) return Number(number) * (sizing.includes('@2x') ? 2 : 1);
  const letter = /[/_-](x{0,2}[sml])\b/.exec(sizing)?.[1];
  const word = sizing.split(/[^a-z]+/).findLast((part) => part in SIZE_WORDS);
  if (word) return SIZE_WORDS[word] as number;
  if (letter) return WIDTH_OF_LETTER[letter] ?? UNSIZED_WIDTH;
  return sizing.includes('/cache') ? (SIZE_WORDS.medium as number) : UNSIZED_WIDTH;
}

function fileOf(address: string): string {
  const inner = innerAddress(address);
  const queryStart = inner.search(/[?#]/);
  const path = queryStart === -1 ? inner : inner.slice(0, queryStart);
  return path.slice(path.lastIndexOf('/') + 1).replace(/([a-z])([A-Z][a-z]{3})/g, '$1-$2');
}

/** A lazy loader's stand-in, a shop's "no image" picture, or a file that is no photo at all. */
export function isStandIn(address: string): boolean {
  if (address.startsWith('data:')) return true;
  const file = fileOf(address);
  return NOT_A_PHOTO.test(file) || LOADING_PICTURE.test(file);
}

/** A logo, badge or icon by its file's name. A word of the product's own name does not count: "star-wars-logo-mug". */
export function isDecoration(address: string, productName: string): boolean {
  const word = DECORATION.exec(fileOf(address))?.[0].replace(/[^a-z]/gi, '');
  return word !== undefined && !productName.toLowerCase().includes(word.toLowerCase());
}

/** Whether the image is a part of the shop's design, by its folder or by being a GIF among photos. */
export function isOfTheme(photo: Photo, main: Photo): boolean {
  return [THEME_FOLDER, /\.gif\b/i].some((sign) => sign.test(photo.address) && !sign.test(main.address));
}

/** Photos in order, each once, at the largest size that was met. */
export class PhotoSet {
  readonly photos: Photo[] = [];

  constructor(photos: readonly Photo[] = []) {
    // A numbered name in two folders is one photo in two sizes, unless every photo is named after the product.
    const names = new Set(photos.map(({ name }) => name));
    const isOwnName = (name: string): boolean =>
      names.size > 1 && 2 * names.size >= photos.length ? /\d/.test(name) : photos.length === 2 && /\d{7}/.test(name);
    for (const photo of photos) {
      const at = this.photos.findIndex(
        (other) => other.name === photo.name && (isOwnName(photo.name) || other.key === photo.key),
      );
      if (at === -1) this.photos.push(photo);
      else this.enlargeAt(at, photo);
    }
  }

  /** Where a photo from another list stands. Its folders may differ, so a name that only one photo has is enough. */
  indexOf(wanted: Photo): number {
    const { name } = wanted;
    const exact = this.photos.findIndex((photo) => photo.name === name && photo.key === wanted.key);
    if (exact !== -1) return exact;
    const first = this.photos.findIndex((photo) => photo.name === name);
    return first === this.photos.findLastIndex((photo) => photo.name === name) ? first : -1;
  }

  /** Takes the larger sizes that another list has, and returns its photos that are not in this one. */
  enlargeFrom(other: PhotoSet): Photo[] {
    return other.photos.filter((photo) => {
      const at = this.indexOf(photo);
      const isSame = at !== -1 && other.photos[other.indexOf(this.photos[at] as Photo)] === photo;
      if (isSame) this.enlargeAt(at, photo);
      return !isSame;
    });
  }

  private enlargeAt(at: number, photo: Photo): void {
    const known = this.photos[at] as Photo;
    if (photo.address !== known.address && photo.width > known.width) this.photos[at] = photo;
  }
}
