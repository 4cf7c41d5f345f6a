import { identityOfRecord, isSameProduct } from '../../identity/same-product.js';
import type { PageRequest } from '../../model/outcome.js';
import type { Probe, ProbeAnswer } from '../monitor.js';
import { type KnownShop, marketAt } from '../state/known-shops.js';
import { hasBeenAccepted, type KnownProduct } from '../state/stored-shop.js';
import type { SecondLookResult } from './removal-rule.js';
import { ShopSurvey, type SurveyedRun } from './shop-survey.js';

/**
 * How many control products are requested before the absent ones, and again after. A single one could be a page that a
 * cache still serves.
 */
const CONTROLS_PER_ROUND = 2;

type ProbedProduct = Pick<KnownProduct, keyof PageRequest | 'id' | 'name' | 'identifiers' | 'loadedUrl'>;

interface HostPlan {
  absent: ProbedProduct[];
  /** Products that loaded earlier in the run. */
  controls: ProbedProduct[];
}

/**
 * Confirms removals at the end of a run. An outage that starts with a run's last pages looks just like a few removals,
 * so each absent product is requested again, between requests for control products that loaded earlier. If the controls
 * still load, the shop works and the product is gone.
 */
export class SecondLook {
  private readonly plans = new Map<string, HostPlan>();
  private readonly results = new Map<string, SecondLookResult>();
  private readonly hostsThatLostControls = new Set<string>();

  /** Chooses what to ask one shop for. */
  plan(known: KnownShop, run: SurveyedRun): void {
    const controls = new Map<string, ProbedProduct[]>();
    const survey = new ShopSurvey(known, run, (product) => {
      const chosen = controls.get(product.host) ?? [];
      controls.set(product.host, chosen);
      if (chosen.length === 2 * CONTROLS_PER_ROUND) return;
      const page = run.observations.ofProduct(product.id);
      if (page) chosen.push(probedProductOf({ ...page, ...page.product }));
    });
    for (const [product, finding] of survey.unmet()) {
      const { host } = product;
      if (finding.is !== 'absent' || !hasBeenAccepted(product) || !controls.has(host)) continue;
      if (survey.evidenceOn(host).proofFor(finding) === 'time') continue;
      const plan = this.plans.get(host) ?? { absent: [], controls: controls.get(host) ?? [] };
      this.plans.set(host, plan);
      plan.absent.push(probedProductOf(product));
    }
  }

  async take(probe: Probe): Promise<void> {
    if (this.plans.size === 0) return;
    const round = async (pick: (plan: HostPlan) => ProbedProduct[]): Promise<Answered[]> => {
      const asked = [...this.plans].flatMap(([host, plan]) => pick(plan).map((product) => ({ host, product })));
      const answers = await probe(
        asked.map(({ product: { url, inputUrl, userData } }) => ({ url, inputUrl, userData })),
      );
      return asked.map((entry, n) => ({ ...entry, shows: classifyAnswer(answers[n], entry.product) }));
    };
    const before = await round(({ controls }) => controls.slice(0, CONTROLS_PER_ROUND));
    const absent = await round((plan) => plan.absent);
    const after = await round(({ controls }) => controls.slice(-CONTROLS_PER_ROUND));

    const controls = [...before, ...after];
    const doubtfulHosts = new Set(controls.filter(({ shows }) => shows !== 'product').map(({ host }) => host));
    for (const { host, shows } of controls) if (shows === 'other') this.hostsThatLostControls.add(host);
    for (const { host, product, shows } of absent) {
      const isSure = shows === 'other' && !doubtfulHosts.has(host);
      this.results.set(product.url, shows === 'product' ? 'found' : isSure ? 'confirmed' : 'doubtful');
    }
  }

  resultFor({ url }: KnownProduct): SecondLookResult | undefined {
    return this.results.get(url);
  }

  hasLostControls(host: string): boolean {
    return this.hostsThatLostControls.has(host);
  }
}

interface Answered {
  host: string;
  product: ProbedProduct;
  shows: 'product' | 'other' | 'nothing';
}

function classifyAnswer(answer: ProbeAnswer | undefined, product: ProbedProduct): Answered['shows'] {
  if (typeof answer !== 'object') return answer === 'gone' || answer === 'notAProduct' ? 'other' : 'nothing';
  const isSameMarket = marketAt(answer.url) === marketAt(product.loadedUrl);
  // The crawl may have stored the product under another id than its page gives.
  const seen = { ...identityOfRecord(answer), ...(answer.url === product.loadedUrl && { id: product.id }) };
  return isSameMarket && isSameProduct(product, seen) ? 'product' : 'other';
}

function probedProductOf({ url, inputUrl, userData, id, name, identifiers, loadedUrl }: ProbedProduct): ProbedProduct {
  return { url, inputUrl, userData, id, name, identifiers, loadedUrl };
}
