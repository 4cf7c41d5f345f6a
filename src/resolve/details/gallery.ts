import type { Candidate } from '../../model/candidate.js';
import { fieldRow } from '../../model/fields.js';
import { isDecoration, isStandIn, type Photo, PhotoSet, photoAt } from '../../values/photos.js';
import { type Decision, decide } from '../decide.js';
import type { Rules } from '../rules.js';
import { decideFor, isConfigured, listValueOf, withValue } from './choose.js';

const WIDEST_THUMBNAIL = 100;
/** In comparing the sizes of galleries, a thumbnail counts as this share of a photo. */
const THUMBNAIL_WEIGHT = 0.7;

interface Listed {
  candidate: Candidate;
  set: PhotoSet;
}

export interface ImageClaims {
  /** The candidates for the main image: the selected variant's own, or else the product's. */
  main: Candidate[];
  isOfVariant: boolean;
  lists: Candidate[];
  productName: string;
}

/**
 * Takes as the gallery the fullest list that includes the main image, since markup usually names only that image. Each
 * photo then gets the largest size that any source has.
 */
export function decideImages(claims: ImageClaims, rules: Rules): { image: Decision; images: Decision } {
  const { main, lists, productName } = claims;
  const isPhoto = (address: string, { source }: Candidate): boolean =>
    source === 'selector' || source === 'heuristic' || !(isStandIn(address) || isDecoration(address, productName));
  const excused = main.filter((candidate) => !isPhoto(candidate.value as string, candidate));
  const voted = decide(
    'image',
    { candidates: main, excused: new Map(excused.map((one) => [one, { code: 'not-a-photo' }])) },
    rules,
  );
  if (isConfigured('images', rules)) return { image: voted, images: decide('images', { candidates: lists }, rules) };

  const listed = lists
    .map((candidate) => ({
      candidate,
      set: new PhotoSet(
        listValueOf(candidate).flatMap((address) => (isPhoto(address, candidate) ? photoAt(address) : [])),
      ),
    }))
    .filter(({ set }) => set.photos.length > 0);
  const lead = voted.winner && photoAt(voted.winner.value as string);
  const fullest = chooseList(listed, lead, rules);
  if (!fullest) return { image: voted, images: decideFor('images', undefined, lists, 'not-a-photo', rules) };

  const { set, candidate } = fullest;
  const isUsersChoice = voted.winner?.lead.source === 'selector' || isConfigured('image', rules);
  const isShopWide =
    !isUsersChoice && voted.winner?.sources.join() === 'open-graph' && candidate.source !== 'open-graph';
  const at = lead ? set.indexOf(lead) : -1;
  if (at > 0) set.photos.unshift(...set.photos.splice(at, 1));
  else if (at === -1 && lead && !isShopWide) {
    // A markup image whose URL is not in the gallery is taken for its first photo, unless it is a variant's image.
    const isAnother = claims.isOfVariant || isUsersChoice || candidate.source !== 'heuristic';
    set.photos.splice(0, isAnother ? 0 : 1, lead);
  }
  if (candidate.source !== 'selector')
    for (const other of [...listed.map((one) => one.set), new PhotoSet(lead && [lead])]) set.enlargeFrom(other);
  const addresses = set.photos.slice(0, fieldRow('images').most).map(({ address }) => address);
  const images = decideFor('images', withValue(candidate, addresses), lists, 'fuller-list', rules);
  if (isUsersChoice || addresses[0] === lead?.address) return { image: voted, images };
  const first = { ...(at === -1 ? candidate : (voted.winner?.lead ?? candidate)), field: 'image' as const };
  return { image: withImage(voted, { ...first, value: addresses[0] as string }, at !== -1, rules), images };
}

function chooseList(listed: Listed[], lead: Photo | undefined, rules: Rules): Listed | undefined {
  const showsLead = ({ set }: Listed): boolean => !lead || set.photos.some(({ name }) => name === lead.name);
  const sizeOf = (list: Listed): number => {
    if (list.candidate.source === 'selector') return Number.MAX_SAFE_INTEGER;
    if (list.candidate.weak && !showsLead(list)) return 0;
    // Between a strip of thumbnails and nearly as many full-size photos, the photos are the better gallery.
    return list.set.photos.reduce((sum, { width }) => sum + (width <= WIDEST_THUMBNAIL ? THUMBNAIL_WEIGHT : 1), 0);
  };
  return listed.toSorted((a, b) => sizeOf(b) - sizeOf(a) || rules.priorOf(b.candidate) - rules.priorOf(a.candidate))[0];
}

/** A larger size of the winning photo inherits that photo's votes. A different photo does not. */
function withImage(voted: Decision, image: Candidate, isSamePhoto: boolean, rules: Rules): Decision {
  if (!voted.winner || !isSamePhoto) return decideFor('image', image, voted.claims.candidates, 'not-a-photo', rules);
  const winner = { ...voted.winner, value: image.value, lead: image, candidates: [image, ...voted.winner.candidates] };
  return { ...voted, winner, ballots: [winner, ...voted.ballots.slice(1)] };
}

/** The gallery, led by the main image. */
export function withMainImage(image: string | null, images: string[]): string[] {
  if (image === null || image === images[0]) return images;
  const same = new PhotoSet(images.map(photoAt));
  const again = same.photos[same.indexOf(photoAt(image))]?.address;
  return [image, ...images.filter((address) => address !== again && address !== image)].slice(
    0,
    fieldRow('images').most,
  );
}
