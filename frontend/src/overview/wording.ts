import type { AuditPage, AuditStatus, Finding, Impact, PoolUse, ZoneLoss, ZoneLossesOf } from "../api/types.gen";
import { capitalise, formatCount, formatNumber } from "../ui/format";

type Counted = Pick<AuditStatus, "state"> & { found: Pick<AuditPage, "findingCount" | "severities"> };

/** Sums the audit up. Only a finished audit can say that there is nothing to find. */
export function auditVerdict({ state, found }: Counted, namespace: string): string {
  const where = namespace && ` in ${namespace}`;
  if (found.findingCount === 0) return state === "done" ? `The audit found nothing${where}` : "Audit";
  const counts = ["high", "medium", "low"].flatMap((severity) => {
    const count = found.severities[severity];
    return count ? [`${formatNumber(count)} ${severity}`] : [];
  });
  const soFar = state === "done" ? "" : " so far";
  return `${formatCount(found.findingCount, "finding")}${where}${soFar}: ${counts.join(", ")}`;
}

/** Returns what an empty list says. `whenDone` is for a finished audit. */
export function emptyText({ state }: Pick<AuditStatus, "state">, whenDone: string): string {
  if (state === "done") return whenDone;
  return state === "running" ? "This fills in as the audit runs." : "The audit did not get this far.";
}

/** Names a finding's fix, or says that it needs none. Otherwise it returns "". */
export function fixLine({ fix, waitsForNode }: Pick<Finding, "fix" | "waitsForNode">): string {
  if (fix) return `${fix.tested ? "Tested fix" : "Advice"}: ${fix.title}`;
  return waitsForNode ? "The autoscaler mends it" : "";
}

type Workload = Pick<ZoneLossesOf, "workload" | "replicas">;

/** Returns the few words of a cell in the grid of zones. */
export function cellText({ replicas }: Workload, { impact, after }: ZoneLoss): string {
  const texts: Record<Impact, string> = {
    staysDown: "Stays down",
    downThenBack: "Down, back",
    degraded: `${formatNumber(after)} of ${formatNumber(replicas)}`,
    recovers: "Recovers",
  };
  return texts[impact];
}

const impactVerbs: Record<Impact, string> = {
  staysDown: "stays down",
  downThenBack: "goes down and then comes back",
  degraded: "is degraded",
  recovers: "recovers",
};

/** Says in full what the loss of a zone does to a workload. */
export function lossSentence({ workload, replicas }: Workload, loss: ZoneLoss): string {
  const { zone, impact, surviving, after, onTodaysNodes } = loss;
  const today = onTodaysNodes ? ` That takes new nodes. On today's nodes alone, it ${impactVerbs[onTodaysNodes]}.` : "";
  return (
    `Without ${zone}, ${workload} ${impactVerbs[impact]}. Ready replicas: ${formatNumber(replicas)} before, ` +
    `${formatNumber(surviving)} during, ${formatNumber(after)} after.${today}`
  );
}

/** Says how many of a pool's nodes are spot instances, and how many take no pods. */
export function poolRemarks({ nodes, spot, closed }: Pick<PoolUse, "nodes" | "spot" | "closed">): string {
  const spotText = spot === nodes ? "all spot" : `${formatNumber(spot)} spot`;
  return [spot > 0 && spotText, closed > 0 && `${formatNumber(closed)} unschedulable`].filter(Boolean).join(", ");
}

/** Returns the heading of a resource's column, such as "GPU" for nvidia.com/gpu. */
export function resourceTitle(resource: string): string {
  const name = resource.slice(resource.lastIndexOf("/") + 1);
  return /^[cg]pu$/i.test(name) ? name.toUpperCase() : capitalise(name);
}
