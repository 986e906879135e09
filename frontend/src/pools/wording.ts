import type { Cost, PoolAutoscaler, PoolLimit, PoolUse } from "../api/types.gen";

/** What adds and removes the nodes of a pool, in words. */
export const autoscalerNames: Record<PoolAutoscaler, string> = {
  karpenter: "Karpenter",
  karpenterWithoutNodePool: "Karpenter",
  clusterAutoscaler: "Cluster Autoscaler",
  noneKnown: "none known",
};

/** Says how much of a limit is used, as in "16 of 64 CPU". */
export const limitText = ({ used, limit, resource }: PoolLimit) =>
  `${used} of ${limit} ${resource === "cpu" ? "CPU" : resource}`;

/** Says why a pool shows no limit. */
export function noLimitText({ pool, autoscaler }: Pick<PoolUse, "pool" | "autoscaler">): string {
  if (autoscaler === "karpenter") return "no limit";
  if (autoscaler === "karpenterWithoutNodePool") return "its NodePool is missing";
  return pool ? "not known" : "";
}

/** Reports whether the user can give a pool's limits, which a NodePool does for Karpenter's. */
export const takesLimits = ({ pool, autoscaler }: Pick<PoolUse, "pool" | "autoscaler">) =>
  pool !== "" && autoscaler !== "karpenter";

/** Writes a cost for a column whose heading says that it is for an hour. */
export const hourlyText = ({ amount }: Pick<Cost, "amount">) => amount.replace(/ an hour$/, "");
