import type { Attempt, Filter, NodeResult } from "../api/types.gen";

export type Cell = "passed" | "rejected" | "alsoFails" | "notRun" | "notApplicable" | "notExamined";

/** The profile's filters, and then whatever else turned a node down, such as an extender. */
export function gridColumns({ filters, nodes }: Pick<Attempt, "filters" | "nodes">): Filter[] {
  const columns = [...filters];
  for (const { plugin } of nodes) {
    if (plugin && !columns.some((column) => column.plugin === plugin)) columns.push({ plugin, applicable: true });
  }
  return columns;
}

export function cellOf(node: NodeResult, { plugin, applicable }: Filter): Cell {
  if (node.plugin === plugin) return "rejected";
  if (node.alsoFails?.includes(plugin)) return "alsoFails";
  if (!applicable) return "notApplicable";
  if (node.state === "notExamined") return "notExamined";
  return node.state !== "rejected" || node.passed?.includes(plugin) ? "passed" : "notRun";
}
