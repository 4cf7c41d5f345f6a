import { availableParallelism } from 'node:os';
import { getCurrentCpuTicksV2, getMemoryInfoV2, isContainerized } from '@crawlee/utils';
import { memoryAtHand } from '../reading/thread-count.js';

/** What Crawlee's autoscaling reads from a `systemInfo` event. */
export interface SystemLoad {
  memCurrentBytes: number;
  /** In per cent. */
  cpuCurrentUsage: number;
  isCpuOverloaded: boolean;
}

export type LoadMeter = () => Promise<SystemLoad>;

/** Crawlee's own threshold. */
const MOST_CPU_SHARE = 0.95;
/** Apify gives a run one core for each 4 GB, whatever the machine has. */
const MEGABYTES_PER_APIFY_CORE = 4096;

/**
 * Measures this process, with its worker threads. Crawlee's own meter takes the whole machine's CPU, so a busy neighbour
 * would hold back a crawl that is only waiting for the network, and it runs `ps` every second.
 */
export function processMeter(): LoadMeter {
  const { megabytes, limitsCores } = memoryAtHand();
  const cores = Math.min(availableParallelism(), limitsCores ? megabytes / MEGABYTES_PER_APIFY_CORE : Infinity);
  let last = { usage: process.cpuUsage(), at: performance.now() };
  return async () => {
    const { user, system } = process.cpuUsage(last.usage);
    const usedMillis = (user + system) / 1000;
    const share = usedMillis / (Math.max(1, performance.now() - last.at) * cores);
    last = { usage: process.cpuUsage(), at: performance.now() };
    return loadOf(share, process.memoryUsage.rss());
  };
}

/** Measures the machine's or container's CPU, and the memory of this process and its children, as a browser needs. */
export function machineMeter(): LoadMeter {
  return async () => {
    const [share, memory] = await Promise.all([isContainerized().then(getCurrentCpuTicksV2), getMemoryInfoV2()]);
    return loadOf(share, memory.mainProcessBytes + memory.childProcessesBytes);
  };
}

function loadOf(cpuShare: number, memCurrentBytes: number): SystemLoad {
  return { memCurrentBytes, cpuCurrentUsage: cpuShare * 100, isCpuOverloaded: cpuShare > MOST_CPU_SHARE };
}
