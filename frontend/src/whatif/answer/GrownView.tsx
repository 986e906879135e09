import type { Grown } from "../../api/types.gen";
import { Disagreements } from "./Disagreements";
import { DrainFixes } from "./DrainFixes";
import { Launches } from "./Launches";
import { PodOutcomes } from "./PodOutcomes";
import { UnhelpedPods } from "./UnhelpedPods";
import { UpgradeObstacles } from "./UpgradeObstacles";
import { WorkloadImpacts } from "./WorkloadImpacts";

/** Shows a result once the pools have grown: the new nodes, what is still in the way, and the workloads. */
export function GrownView({ grown, stale }: { grown: Grown; stale: boolean }) {
  const { launches, obstacles, held, fixes, workloads, unhelped, disagreements } = grown;
  return (
    <>
      <Launches launches={launches} />
      <UpgradeObstacles title="Where it sticks" obstacles={obstacles} fixes={fixes} stale={stale} />
      <WorkloadImpacts workloads={workloads} />
      {held.length > 0 && fixes.length > 0 && <DrainFixes fixes={fixes} stale={stale} />}
      <PodOutcomes title="Blocked" about="A PodDisruptionBudget keeps them where they are." outcomes={held} />
      <UnhelpedPods pods={unhelped} />
      <Disagreements sentences={disagreements} />
    </>
  );
}
