import type { NodeResult, Score, ScorePlugin } from "../api/types.gen";

export type Scale = keyof Score;

export interface Order {
  by: "name" | "total" | { plugin: string };
  descending: boolean;
}

export const bestFirst: Order = { by: "total", descending: true };

export const scoreOf = (node: NodeResult, plugin: string, scale: Scale) => node.scores?.[plugin]?.[scale] ?? 0;

export const sameColumn = (a: Order["by"], b: Order["by"]) =>
  typeof a === "object" && typeof b === "object" ? a.plugin === b.plugin : a === b;

/** The order after a click on a column: names start from A and numbers from the highest, and a second click reverses. */
export function nextOrder(order: Order, by: Order["by"]): Order {
  return { by, descending: sameColumn(order.by, by) ? !order.descending : by !== "name" };
}

/** Equal rows keep the server's order, in which the chosen node leads those that it tied with. */
export function sortNodes(nodes: NodeResult[], { by, descending }: Order, scale: Scale): NodeResult[] {
  const compare = (a: NodeResult, b: NodeResult) => {
    if (by === "name") return a.name.localeCompare(b.name, "en", { numeric: true });
    if (by === "total") return (a.total ?? 0) - (b.total ?? 0);
    return scoreOf(a, by.plugin, scale) - scoreOf(b, by.plugin, scale);
  };
  return [...nodes].sort((a, b) => (descending ? compare(b, a) : compare(a, b)));
}

/** Leaves out the plugins that gave every node nothing, so that the columns still add up to the total. */
export function contributing(plugins: ScorePlugin[], nodes: NodeResult[]): ScorePlugin[] {
  return plugins.filter(({ plugin, uniform }) => !uniform || nodes.some((n) => scoreOf(n, plugin, "weighted") !== 0));
}

/** By how many weighted points each plugin favours one node over another, most first. Those that are level are left out. */
export function leads(node: NodeResult, other: NodeResult, plugins: ScorePlugin[]) {
  return plugins
    .map(({ plugin }) => ({ plugin, lead: scoreOf(node, plugin, "weighted") - scoreOf(other, plugin, "weighted") }))
    .filter(({ lead }) => lead !== 0)
    .sort((a, b) => b.lead - a.lead);
}
