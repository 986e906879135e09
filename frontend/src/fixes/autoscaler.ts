import type { Fix, FixesResult } from "../api/types.gen";

/** Returns the fixes to show beneath a pod's headline. One whose title would repeat the headline gets another. */
export function fixesBeneathHeadline({ fixes, autoscaler }: Pick<FixesResult, "fixes" | "autoscaler">): Fix[] {
  return fixes.map((fix) => {
    if (`${fix.title}.` !== autoscaler) return fix;
    return { ...fix, title: `Let the autoscaler launch ${fix.nodes.length > 1 ? "the nodes" : "the node"}` };
  });
}
