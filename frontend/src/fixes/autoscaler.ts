// A search for fixes also says what a Pending pod's autoscaler would do. That sentence joins the pod's headline.

import type { Cause, Fix, FixesResult } from "../api/types.gen";

/** The most characters of a headline, as in backend/internal/phrase. */
const maxHeadline = 200;

/** A headline, and the sentences that have given way to keep it short. */
export interface JoinedHeadline {
  headline: string;
  rest: string;
}

/** Returns a pod's headline with its autoscaler's sentence, as `schedlab pending` writes it. */
export function withAutoscaler(headline: string, cause: Cause | undefined, sentence = ""): JoinedHeadline {
  if (!sentence) return { headline, rest: "" };
  if (cause === "autoscaler-at-limit") return { headline: sentence, rest: headline };
  const whole = `${headline} ${sentence}`;
  const end = headline.indexOf(". ");
  if (whole.length <= maxHeadline || end < 0) return { headline: whole, rest: "" };
  return { headline: `${headline.slice(0, end + 1)} ${sentence}`, rest: headline.slice(end + 2) };
}

/** Returns the fixes to show beneath that headline. One whose title would repeat the headline gets another. */
export function fixesBeneathHeadline({ fixes, autoscaler }: Pick<FixesResult, "fixes" | "autoscaler">): Fix[] {
  return fixes.map((fix) => {
    if (`${fix.title}.` !== autoscaler) return fix;
    return { ...fix, title: `Let the autoscaler launch ${fix.nodes.length > 1 ? "the nodes" : "the node"}` };
  });
}
