import type { ConsolidationBlocker, Cost, Launch } from "../../api/types.gen";
import { formatNumber } from "../../ui/format";

type Machines = Pick<Launch, "count" | "capacityType" | "instanceType" | "zone">;

/** Names some new nodes, as in "2 spot m6i.large in eu-west-1a". */
export function launchText({ count, capacityType, instanceType, zone }: Machines): string {
  const type = instanceType || (count === 1 ? "node" : "nodes");
  return [formatNumber(count), capacityType, type, zone && `in ${zone}`].filter(Boolean).join(" ");
}

/** Writes a change in cost as a saving. If some price is unknown, so is whether the change saves anything. */
export function savingText({ hourly, amount }: Pick<Cost, "hourly" | "amount">): string {
  if (hourly === null) return "unknown";
  if (hourly === 0) return "nothing";
  return hourly < 0 ? amount : `costs ${amount} more`;
}

type Priced = Pick<ConsolidationBlocker, "nodes"> & { nodeCost: Pick<Cost, "unpriced" | "amount"> };

/** Says what the nodes of a blocker cost. */
export function nodeCostText({ nodes, nodeCost }: Priced): string {
  if (nodeCost.unpriced === nodes.length) return "price unknown";
  return `${nodes.length === 1 ? "costs" : "cost"} ${nodeCost.amount}`;
}
