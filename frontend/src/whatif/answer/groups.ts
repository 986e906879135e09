import type { Fate } from "../../api/types.gen";

export type FateGroup = [first: Fate, ...rest: Fate[]];

/** Puts together the pods of one workload that end in the same place for the same reason. The order is kept. */
export function groupFates(fates: Fate[]): FateGroup[] {
  const groups = new Map<string, FateGroup>();
  for (const fate of fates) {
    const key = JSON.stringify([fate.pod.split("/")[0], fate.workload || fate.pod, fate.to, fate.why]);
    const group = groups.get(key);
    if (group) group.push(fate);
    else groups.set(key, [fate]);
  }
  return [...groups.values()];
}
