import type { ExtractionSettings } from '../config/extraction-settings.js';
import { orderFor, type Priors, priorsFor, WEAK_SHARE } from '../config/priors.js';
import type { ConflictPolicy, SiteConfig } from '../config/site-config.js';
import type { Candidate } from '../model/candidate.js';
import type { Field } from '../model/fields.js';

/** The settings for one page: those of the run, overridden by the page's site config. */
export class Rules {
  readonly policy: ConflictPolicy;
  private readonly priors = new Map<Field, Priors>();

  constructor(
    readonly settings: ExtractionSettings,
    readonly site: SiteConfig | undefined,
  ) {
    this.policy = site?.conflictPolicy ?? settings.conflictPolicy;
  }

  priorOf({ field, source, weak }: Candidate): number {
    let priors = this.priors.get(field);
    if (!priors) {
      priors = priorsFor(field, orderFor(this.site?.precedence, field) ?? orderFor(this.settings.precedence, field));
      this.priors.set(field, priors);
    }
    return priors[source] * (weak ? WEAK_SHARE : 1);
  }

  hasPrecedence(field: Field): boolean {
    return (orderFor(this.site?.precedence, field) ?? orderFor(this.settings.precedence, field)) !== undefined;
  }

  isTrusted({ field, source, location }: Candidate): boolean {
    const trusted = this.site?.trust?.[field];
    return typeof trusted === 'object'
      ? trusted.source === source && trusted.location === location
      : trusted === source;
  }

  mayQuarantine(field: Field): boolean {
    return this.policy !== 'lenient' && this.settings.criticalFields.includes(field);
  }
}

/**
 * Whether a candidate is strong enough to dispute two others that agree. Even a fallback selector is, since a person
 * wrote it.
 */
export function isCredible({ source, weak }: Candidate): boolean {
  return source === 'selector' || (source !== 'open-graph' && !weak);
}

/** Whether the visible page marks the value clearly. */
export function isPlainlyShown({ source, weak }: Candidate): boolean {
  return source === 'heuristic' && !weak;
}
