/** One of the two sides of a comparison. */
export type SideName = "a" | "b";

/** Where a simulated pod is from: a side of the last what-if answer, its result with new nodes, or the audit. */
export type Simulation = SideName | "grown" | "audit";

/** A selected pod, as NAMESPACE/NAME, and one of its attempts. With no attempt it follows the latest. */
export type Selection = {
  pod: string;
  /** Picks among pods that have had the same name. */
  uid?: string;
  attempt?: number;
  /** Takes the pod from the last what-if answer or the audit, not from the session. Only a comparison has a B. */
  whatif?: Simulation;
};
