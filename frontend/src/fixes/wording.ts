import type { Change, Fix } from "../api/types.gen";
import { number, someOf } from "../ui/format";

/** Reads like "places 2 of 3 on node-a, node-b". A fix names only its first few nodes, so their number is not told. */
export function places({ places, of, nodes }: Pick<Fix, "places" | "of" | "nodes">): string {
  const where = nodes.slice(0, 3).join(", ") + (nodes.length > 3 ? " and others" : "");
  return `places ${number(places)} of ${number(of)}${where && ` on ${where}`}`;
}

export function deletions(pods: string[]): string {
  const names = someOf(pods, pods.length, 5);
  const [noun, pronoun] = pods.length === 1 ? ["Pod", "it"] : ["Pods", "them"];
  return `${noun} ${names} must be deleted. Both Apply and the commands delete ${pronoun}.`;
}

/** Whether the diffs are short enough to show unasked, without pushing the next fix out of sight. */
export const isBrief = ([only, ...others]: Change[]) =>
  others.length === 0 && (only?.diff?.match(/^[+-]/gm)?.length ?? 0) <= 2;
