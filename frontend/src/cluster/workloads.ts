import type { Pod } from "../api/types.gen";
import { hue } from "../ui/hue";

export const podKey = (pod: Pod) => `${pod.namespace}/${pod.name}`;

/** Bare pods share the empty key. */
export const workloadKey = (pod: Pod) => pod.workload && `${pod.namespace}/${pod.workload}`;

const hues = new Map<string, number>();

/** Colours are dealt in order of appearance: a hash would give two of five workloads the same one most of the time. */
export function workloadColour(pod: Pod): string {
  const key = workloadKey(pod);
  if (!key) return "var(--bar)";
  const index = hues.get(key) ?? hues.size;
  hues.set(key, index);
  return hue(index);
}

/** One pod of each workload, the most numerous first, with a title that tells namesakes apart. */
export function legendOf(pods: Pod[]): { pod: Pod; title: string }[] {
  const tally = new Map<string, { pod: Pod; pods: number }>();
  for (const pod of pods) tally.set(workloadKey(pod), { pod, pods: (tally.get(workloadKey(pod))?.pods ?? 0) + 1 });
  const samples = [...tally.values()].sort((a, b) => b.pods - a.pods).map(({ pod }) => pod);
  return samples.map((pod) => {
    const namesake = samples.some((other) => other !== pod && other.workload === pod.workload);
    return { pod, title: namesake ? `${pod.workload} (${pod.namespace})` : pod.workload || "Bare pod" };
  });
}
