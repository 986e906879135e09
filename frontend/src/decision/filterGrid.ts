import type { Attempt, Filter, NodeResult } from "../api/types.gen";

export type Cell = "passed" | "rejected" | "alsoFails" | "notRun" | "notApplicable" | "notExamined";

export interface Column extends Filter {
  /** For an extender, those called after it. A node that one of them rejects has passed this one. */
  later?: string[];
}

/** The profile's filters, the extenders that answered, and then whatever else turned a node down. */
export function gridColumns({ filters, nodes, steps }: Pick<Attempt, "filters" | "nodes" | "steps">): Column[] {
  const extenders = steps
    .filter(({ point, result }) => point === "Extender filter" && result === "Success")
    .flatMap(({ plugins }) => plugins);
  const columns: Column[] = [...filters];
  for (const plugin of [...extenders, ...nodes.map((node) => node.plugin)]) {
    if (!plugin || columns.some((column) => column.plugin === plugin)) continue;
    const position = extenders.indexOf(plugin);
    columns.push({ plugin, applicable: true, later: position < 0 ? [] : extenders.slice(position + 1) });
  }
  return columns;
}

export function cellOf(node: NodeResult, { plugin, applicable, later }: Column): Cell {
  if (node.plugin === plugin) return "rejected";
  if (node.alsoFails?.includes(plugin)) return "alsoFails";
  if (!applicable) return "notApplicable";
  if (node.state === "notExamined") return "notExamined";
  if (node.plugin && later?.includes(node.plugin)) return "passed";
  return node.state !== "rejected" || node.passed?.includes(plugin) ? "passed" : "notRun";
}
