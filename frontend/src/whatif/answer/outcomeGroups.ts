import type { PodOutcome } from "../../api/types.gen";

/** Pods of one workload that end in the same place for the same reason. */
export type OutcomeGroup<T = PodOutcome> = [first: T, ...rest: T[]];

type Outcome = Pick<PodOutcome, "pod" | "workload" | "why"> & { to?: string };

/** Groups the pods of one workload that end in the same place for the same reason. The order is kept. */
export function groupOutcomes<T extends Outcome>(outcomes: T[]): OutcomeGroup<T>[] {
  const groups = new Map<string, OutcomeGroup<T>>();
  for (const outcome of outcomes) {
    const key = JSON.stringify([outcome.pod.split("/")[0], outcome.workload || outcome.pod, outcome.to, outcome.why]);
    const group = groups.get(key);
    if (group) group.push(outcome);
    else groups.set(key, [outcome]);
  }
  return [...groups.values()];
}
