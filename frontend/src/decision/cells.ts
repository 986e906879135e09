import type { Filter, NodeResult } from "../api/explain.gen";

export type Cell = "passed" | "rejected" | "alsoFails" | "notRun" | "notApplicable" | "notExamined";

/** What one filter did on one node. The scheduler stops at a node's first rejection. */
export function cellOf(node: NodeResult, filter: Filter): Cell {
  if (node.plugin === filter.plugin) return "rejected";
  if (node.alsoFails?.includes(filter.plugin)) return "alsoFails";
  if (!filter.applicable) return "notApplicable";
  if (node.state === "notExamined") return "notExamined";
  return node.state !== "rejected" || node.passed?.includes(filter.plugin) ? "passed" : "notRun";
}
