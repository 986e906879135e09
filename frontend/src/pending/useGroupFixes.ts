import { podKey } from "../api/names";
import { useSummary } from "../api/queries";
import type { PendingGroup } from "../api/types.gen";
import type { FixSearch } from "../fixes/fixesQuery";
import { useListedFixes } from "../fixes/useListedFixes";

/** In a cluster with more nodes or pods, a search for fixes takes seconds. A list then searches only if asked. */
const searchUpTo = { nodes: 300, pods: 6000 };

/** Returns the latest search for the fixes of each group's first pod, and whether searches start by themselves. */
export function useGroupFixes(groups: PendingGroup[] = []) {
  const summary = useSummary().data;
  const searching =
    summary !== undefined &&
    summary.nodes <= searchUpTo.nodes &&
    summary.scheduled + summary.pending <= searchUpTo.pods;
  const firstPods = groups.map(({ pods, uid }) => ({ pod: pods.map(podKey)[0] ?? "", uid }));
  return { searches: useListedFixes(firstPods, searching), searching };
}

/** Returns a group's headline, with what its autoscaler would do once a search has found that. */
export const headlineOf = ({ headline }: PendingGroup, search?: FixSearch) =>
  search?.result?.podHeadline?.headline ?? headline;
