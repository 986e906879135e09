import { FileText, LayoutDashboard } from "lucide-react";
import { useSummary } from "../api/queries";
import { useDispatch } from "../state/AppStateProvider";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { formatCount } from "../ui/format";
import { Muted, PageHeader } from "../ui/Layout";
import { Placeholder } from "../ui/Placeholder";
import { Audit } from "./Audit";
import styles from "./Overview.module.css";
import { PendingSummary } from "./PendingSummary";
import { Pools } from "./Pools";

/** The Overview page: what is Pending, how full the pools are and what they cost, and what the audit finds. */
export function OverviewPage() {
  const dispatch = useDispatch();
  const { data: summary, error } = useSummary();
  if (!summary) return error && <Callout tone="bad">{error.message}</Callout>;
  if (summary.nodes === 0 && summary.pending === 0) {
    const action = (
      <Button onClick={() => dispatch({ type: "setDialog", dialog: { type: "import" } })}>Import a cluster…</Button>
    );
    return (
      <Placeholder icon={<LayoutDashboard />} title="There is no cluster to look over yet" actions={action}>
        This page shows what is Pending, how full each pool is, and what would break if a node or a zone were lost.
      </Placeholder>
    );
  }
  return (
    <div className={styles.page}>
      <PageHeader title="Overview">
        <Muted>
          {formatCount(summary.nodes, "node")} · {formatCount(summary.scheduled, "pod")} placed
        </Muted>
        <Button onClick={() => dispatch({ type: "setDialog", dialog: { type: "report", summary: true } })}>
          <FileText size={14} />
          Export a summary…
        </Button>
      </PageHeader>
      <div className={styles.top}>
        <PendingSummary pods={summary.pending} />
        {summary.nodes > 0 && <Pools />}
      </div>
      {summary.nodes > 0 && <Audit />}
    </div>
  );
}
