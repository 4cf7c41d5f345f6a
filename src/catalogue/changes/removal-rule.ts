import { countOf } from '../../output/counts.js';
import type { KnownProduct } from '../state/stored-shop.js';
import { extendStreak, hasLasted, LASTING_DAYS } from '../state/streak.js';
import type { Absence, AbsenceKind } from './absence.js';

// docs/changes.md states this rule and its numbers.

/** With fewer products than this, the share that is missing cannot tell an outage from a removal. */
const FEWEST_OF_AN_OUTAGE = 3;
/** More absent products than a shop deletes on an ordinary day. Both the count and the share must be reached. */
const SEVERAL = { count: 5, share: 0.02 };
/** So many absent products that the host is taken to be in trouble. */
const MANY = { count: 10, share: 0.2 };
/**
 * The days until an unreachable product counts as removed. It is long, since the shop may be unreachable only from
 * here.
 */
const UNREACHABLE_DAYS = 30;

/** The evidence needed to report an absent product as removed, weakest first. Stronger evidence is enough too. */
type Proof = 'second-look' | 'second-run' | 'time';

const PROOF_ON_A_HEALTHY_HOST: Record<AbsenceKind, Proof> = {
  gone: 'second-look',
  unlisted: 'second-look',
  replaced: 'second-look',
  redirected: 'second-run',
  blank: 'time',
  'other-market': 'time',
  unreachable: 'time',
};

/** What a run found of one host's known products, taken together. */
export class HostEvidence {
  private lookedFor = 0;
  private present = 0;
  private absent = 0;
  private readonly absentByEnding = new Map<string, number>();

  count(finding: 'present' | 'unread' | Absence): void {
    this.lookedFor++;
    if (finding === 'present') this.present++;
    if (typeof finding === 'string' || finding.kind === 'unreachable') return;
    this.absent++;
    this.absentByEnding.set(finding.ending, (this.absentByEnding.get(finding.ending) ?? 0) + 1);
  }

  get gaveProducts(): boolean {
    return this.present > 0;
  }

  proofFor(absence: Absence): Proof {
    const endsWithOthers = absence.kind !== 'gone' && this.reaches(SEVERAL, this.absentByEnding.get(absence.ending));
    if (this.isInTrouble || endsWithOthers) return 'time';
    const proof = PROOF_ON_A_HEALTHY_HOST[absence.kind];
    const isOrdinary = this.absent <= this.present && !this.reaches(SEVERAL, this.absent);
    return proof === 'second-look' && !isOrdinary ? 'second-run' : proof;
  }

  /**
   * The text of an alert, if the host seems to be in trouble. `waiting` counts the absent products that are not yet
   * taken as removed.
   */
  describeTrouble(waiting: number, lostControls: boolean): string | null {
    if (waiting === 0 || !(this.isInTrouble || lostControls || this.reaches(SEVERAL, this.absent))) return null;
    const [ending, count] = [...this.absentByEnding].reduce((most, other) => (other[1] > most[1] ? other : most));
    const share = `${this.absent.toLocaleString('en')} of ${countOf(this.lookedFor, 'known product')}`;
    return (
      `${share} vanished, ${count === this.absent ? 'ending' : 'most often ending'} at ${ending}. That looks like ` +
      `trouble at the shop, so they keep their prices. If it lasts ${LASTING_DAYS} days, it is taken as a change.`
    );
  }

  private get isInTrouble(): boolean {
    if (this.present === 0) return this.lookedFor >= FEWEST_OF_AN_OUTAGE;
    return (this.absent >= FEWEST_OF_AN_OUTAGE && this.absent > this.present) || this.reaches(MANY, this.absent);
  }

  private reaches({ count, share }: typeof MANY, products = 0): boolean {
    return products >= count && products >= share * this.lookedFor;
  }
}

/** What asking again at the end of the run showed. */
export type SecondLookResult =
  /** Still absent, while other products loaded just before and just after. */
  | 'confirmed'
  /** The product was there after all. */
  | 'found'
  /** Other products failed too, or the run was cut short. */
  | 'doubtful'
  /** The run reached a limit, or the host has no other product to ask for. */
  | 'not-possible';

export interface AbsenceVerdict extends Pick<KnownProduct, 'absence' | 'missedBy'> {
  isConfirmed: boolean;
}

/** Decides whether an absent product counts as removed, and gives what to store with it if it does not yet. */
export function judgeAbsence(
  product: KnownProduct,
  finding: Absence,
  { host, secondLook, runId }: { host: HostEvidence; secondLook: SecondLookResult; runId: string },
): AbsenceVerdict {
  const { absence: earlier, missedBy } = product;
  const { kind, ending, page } = finding;
  if (secondLook === 'found') return { isConfirmed: false, missedBy: null, absence: undefined };
  if (kind === 'unreachable' && host.gaveProducts) return { isConfirmed: false, missedBy, absence: earlier };

  const absence = { ending, ...extendStreak(earlier?.ending === ending ? earlier : undefined, runId) };
  const proof = secondLook === 'doubtful' ? 'time' : host.proofFor(finding);
  // Two overlapping runs see the shop at the same moment, so they count as one run.
  const isSecondRun = missedBy !== null && missedBy !== runId && (earlier?.since ?? '') <= (page?.at ?? '');
  const isConfirmed =
    (proof === 'second-look' && secondLook === 'confirmed') ||
    (proof !== 'time' && isSecondRun) ||
    hasLasted(absence, kind === 'unreachable' ? UNREACHABLE_DAYS : LASTING_DAYS);
  return { isConfirmed, absence, missedBy: missedBy ?? (proof === 'time' ? null : runId) };
}
