import type { Change, Fix } from "../api/types.gen";
import { number, someOf } from "../ui/format";

/** Reads like "places 2 of 3 on node-a, node-b". A fix names only its first few nodes, so their number is not told. */
export function places({ places, of, nodes }: Pick<Fix, "places" | "of" | "nodes">): string {
  const where = nodes.slice(0, 3).join(", ") + (nodes.length > 3 ? " and others" : "");
  return `places ${number(places)} of ${number(of)}${where && ` on ${where}`}`;
}

export function deletions(pods: string[]): string {
  const names = someOf(pods, pods.length, 5);
  return `${pods.length === 1 ? "Pod" : "Pods"} ${names} must be deleted for it to take effect. Apply and the commands do so.`;
}

/** Whether the diffs are short enough to show unasked, without pushing the next fix out of sight. */
export const isBrief = (changes: Change[]) =>
  changes.reduce((lines, { diff = "" }) => lines + diff.split("\n").length, 0) <= 12;
