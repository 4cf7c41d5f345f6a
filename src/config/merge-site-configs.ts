import type { z } from 'zod';
import { isPlainObject } from './schema-parts.js';

type Settings = Record<string, unknown>;

/**
 * Makes one config of those that name the same host, so that a suggestion from the report can be pasted beside an
 * existing config. Two that contradict each other are refused, since neither is plainly the one meant.
 */
export function mergeSiteConfigs<Config extends { host: string; reason: string }>(
  configs: Config[],
  context: z.RefinementCtx,
): Config[] {
  const byHost = new Map<string, Config>();
  configs.forEach((config, index) => {
    const earlier = byHost.get(config.host);
    if (!earlier) {
      byHost.set(config.host, config);
      return;
    }
    const refuse = (path: string[]): void =>
      context.addIssue({
        code: 'custom',
        path: [index, ...path],
        message: `An earlier config for ${config.host} sets this differently. Keep one of the two.`,
      });
    const reason = earlier.reason.includes(config.reason) ? earlier.reason : `${earlier.reason}; ${config.reason}`;
    byHost.set(config.host, mergeSettings({ ...earlier, reason }, { ...config, reason }, [], refuse) as Config);
  });
  return [...byHost.values()];
}

function mergeSettings(first: Settings, second: Settings, path: string[], refuse: (path: string[]) => void): Settings {
  const merged = new Map(Object.entries(first));
  for (const [key, value] of Object.entries(second)) {
    const earlier = merged.get(key);
    if (earlier === undefined) merged.set(key, value);
    else if (isPlainObject(earlier) && isPlainObject(value))
      merged.set(key, mergeSettings(earlier, value, [...path, key], refuse));
    else if (key === 'disabledSources') merged.set(key, [...new Set([earlier, value ?? []].flat())]);
    else if (value !== undefined && JSON.stringify(earlier) !== JSON.stringify(value)) refuse([...path, key]);
  }
  return Object.fromEntries(merged);
}
