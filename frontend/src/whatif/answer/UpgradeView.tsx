import { useState } from "react";
import type { UpgradeResult } from "../../api/types.gen";
import { useShortName } from "../../ui/NodeName";
import { PodOutcomes } from "./PodOutcomes";
import type { ResultProps } from "./resultProps";
import { UpgradeObstacles } from "./UpgradeObstacles";
import { UpgradeStrip } from "./UpgradeStrip";
import { WorkloadImpacts } from "./WorkloadImpacts";

/** Shows an upgrade as a strip of nodes, then each reason for which it sticks, and then the workloads that suffer. */
export function UpgradeView({ result, omitted, stale }: ResultProps<UpgradeResult> & { stale: boolean }) {
  const [chosen, setChosen] = useState<string>();
  const short = useShortName();
  return (
    <>
      {result.pools.length > 0 && <UpgradeStrip pools={result.pools} chosen={chosen} onChoose={setChosen} />}
      <UpgradeObstacles
        key={chosen}
        title={chosen ? `Why it sticks at ${short(chosen)}` : "Where it sticks"}
        obstacles={result.obstacles.filter(({ nodes }) => !chosen || nodes.includes(chosen))}
        fixes={result.fixes}
        stale={stale}
      />
      <WorkloadImpacts workloads={result.workloads} omitted={omitted.workloads} />
      <PodOutcomes title="Pending until a new node is there" outcomes={result.waiting} omitted={omitted.waiting} />
    </>
  );
}
