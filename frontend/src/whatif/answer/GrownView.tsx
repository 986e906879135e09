import type { Grown, Question } from "../../api/types.gen";
import { AnswerSide } from "./answerSide";
import { Disagreements } from "./Disagreements";
import { DrainFixes } from "./DrainFixes";
import { Launches } from "./Launches";
import { PodOutcomes } from "./PodOutcomes";
import { SweepView } from "./SweepView";
import { UnhelpedPods } from "./UnhelpedPods";
import { UpgradeObstacles } from "./UpgradeObstacles";
import { WorkloadImpacts } from "./WorkloadImpacts";

/** Shows a result once the pools have grown: the new nodes, what is still in the way, and the workloads. */
export function GrownView({ grown, question, stale }: { grown: Grown; question: Question; stale: boolean }) {
  const { sweep, launches, obstacles, held, fixes, workloads, unhelped, disagreements } = grown;
  if (sweep) return <SweepView result={sweep} question={question} />;
  return (
    <AnswerSide value="grown">
      <Launches launches={launches} />
      <UpgradeObstacles title="Where it sticks" obstacles={obstacles} fixes={fixes} stale={stale} />
      <WorkloadImpacts workloads={workloads} />
      <PodOutcomes title="Blocked" about="A PodDisruptionBudget keeps them where they are." outcomes={held} />
      <UnhelpedPods pods={unhelped} />
      {obstacles.length === 0 && fixes.length > 0 && <DrainFixes fixes={fixes} stale={stale} />}
      <Disagreements sentences={disagreements} />
    </AnswerSide>
  );
}
