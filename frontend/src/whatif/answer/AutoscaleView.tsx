import type { AutoscaleResult } from "../../api/types.gen";
import { Disagreements } from "./Disagreements";
import { Launches } from "./Launches";
import { PodOutcomes } from "./PodOutcomes";
import type { ResultProps } from "./resultProps";
import { UnhelpedPods } from "./UnhelpedPods";

/** Shows the nodes that would be launched for the Pending pods, and why the other pods get none. */
export function AutoscaleView({ result, omitted }: ResultProps<AutoscaleResult>) {
  return (
    <>
      <Launches launches={result.launches} omitted={omitted.launches} />
      <UnhelpedPods pods={result.unhelped} omitted={omitted.unhelped} />
      <Disagreements sentences={result.disagreements} omitted={omitted.disagreements} />
      <PodOutcomes title="Placed" outcomes={result.placed} omitted={omitted.placed} />
    </>
  );
}
