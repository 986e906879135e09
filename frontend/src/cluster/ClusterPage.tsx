import { useSummary } from "../api/queries";
import type { Status } from "../api/types.gen";
import { PendingStrip } from "../pending/PendingStrip";
import { Callout } from "../ui/Callout";
import { NoNodes, Starting } from "./Empty";
import { NodeBoard } from "./NodeBoard";
import { Tiles } from "./Tiles";

export function ClusterPage({ status }: { status?: Status }) {
  const { data: summary, error } = useSummary();

  if (summary && summary.nodes + summary.scheduled + summary.pending > 0) {
    return (
      <>
        <Tiles summary={summary} />
        <PendingStrip />
        {summary.nodes > 0 ? <NodeBoard /> : <NoNodes />}
      </>
    );
  }
  if (!status || status.phase === "failed") return null;
  if (status.phase === "starting") return <Starting />;
  if (error) return <Callout tone="bad">{error.message}</Callout>;
  return (
    summary && (
      <>
        <PendingStrip />
        <NoNodes />
      </>
    )
  );
}
