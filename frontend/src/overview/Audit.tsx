import { Bookmark, Check } from "lucide-react";
import { useState } from "react";
import { useAuditStatus, useCluster, usePools } from "../api/queries";
import { TodaysNodesSwitch } from "../pools/TodaysNodesSwitch";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { Disclosure } from "../ui/Disclosure";
import { Select } from "../ui/Field";
import { formatNumber } from "../ui/format";
import { Row, Spacer } from "../ui/Layout";
import { Pager } from "../ui/Pager";
import { Note, Section } from "../ui/Section";
import { AuditState } from "./AuditState";
import { FindingRows } from "./FindingRows";
import styles from "./Overview.module.css";
import { useAuditCommand, useAuditOnVisit, useStartAudit } from "./useAudit";
import { auditVerdict } from "./wording";
import { ZoneGrid } from "./ZoneGrid";

const topFindings = 5;
const findingsOnPage = 20;

/** The audit's part of the Overview page: its state, its findings, and the grid of workloads against zones. */
export function Audit() {
  useAuditOnVisit();
  const namespaces = useCluster({ limit: 1 }).data?.namespaces ?? [];
  const [chosen, setNamespace] = useState("");
  const namespace = namespaces.includes(chosen) ? chosen : "";
  /** Undefined shows only the top findings. */
  const [offset, setOffset] = useState<number>();
  const limit = offset === undefined ? topFindings : findingsOnPage;
  const { data: status, error } = useAuditStatus({ namespace, offset, limit });
  const keep = useAuditCommand();
  const start = useStartAudit();
  const autoscales = usePools().data?.some(({ autoscaler }) => ["karpenter", "clusterAutoscaler"].includes(autoscaler));
  if (!status) return error && <Callout tone="bad">{error.message}</Callout>;

  const { found, state, kept } = status;
  const aside = (
    <Row>
      {offset !== undefined && (
        <Pager things="findings" offset={offset} size={limit} total={found.findingCount} onChange={setOffset} />
      )}
      {found.findingCount > topFindings && (
        <Button look="link" onClick={() => setOffset(offset === undefined ? 0 : undefined)}>
          {offset === undefined ? `Show all ${formatNumber(found.findingCount)}` : "Show the top ones"}
        </Button>
      )}
    </Row>
  );
  return (
    <section className={styles.audit} aria-label="Audit">
      <Row>
        <h3>{auditVerdict(status, namespace)}</h3>
        <Spacer />
        {(autoscales || status.noAutoscale) && (
          <TodaysNodesSwitch on={status.noAutoscale} onChange={(on) => start(on)} />
        )}
        <Select caption="Namespace" options={[["", "all"], ...namespaces]} value={namespace} onChange={setNamespace} />
        <Button
          title="Adds the findings of all namespaces to the session's reports"
          disabled={state !== "done" || kept}
          busy={keep.isPending}
          onClick={() => keep.mutate("keep")}
        >
          {kept ? <Check size={14} /> : <Bookmark size={14} />}
          {kept ? "Kept" : "Keep for the report"}
        </Button>
      </Row>
      <AuditState status={status} />
      <div className={styles.columns}>
        <Section title={offset === undefined ? "Top findings" : "Findings"} aside={aside}>
          <FindingRows status={status} />
        </Section>
        <ZoneGrid key={namespace} status={status} />
      </div>
      {found.notes.length > 0 && (
        <Disclosure title="What the audit assumes">
          {found.notes.map((note) => (
            <Note key={note}>{note}</Note>
          ))}
        </Disclosure>
      )}
    </section>
  );
}
