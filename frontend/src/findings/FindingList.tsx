import { useState } from "react";
import type { Simulation } from "../api/selection";
import type { Finding, Severity } from "../api/types.gen";
import { FixCard } from "../fixes/FixCard";
import { Badge, type Label } from "../ui/Badge";
import { Emphasised } from "../ui/Emphasised";
import { Card, Muted } from "../ui/Layout";
import { WithShortNames } from "../ui/NodeName";
import { Pager } from "../ui/Pager";
import { Section } from "../ui/Section";
import { EvidenceQuestion } from "./EvidenceQuestion";
import styles from "./Findings.module.css";
import { Place } from "./Place";
import { PodLinks } from "./PodLinks";

const pageSize = 10;

/** The badge of each severity. */
export const severityLabels: Record<Severity, Label> = {
  high: { text: "High", tone: "bad" },
  medium: { text: "Medium", tone: "warn" },
  low: { text: "Low", tone: "neutral" },
};

interface Props {
  findings: Finding[];
  /** Whether the cluster has changed since they were found. */
  stale: boolean;
  /** Returns the badge in front of a finding. Without it, that is the finding's severity. */
  labelOf?(finding: Finding): Label;
}

/** Lists the findings of a check or an audit, a page at a time. An empty list shows nothing. */
export function FindingList({ findings, stale, labelOf }: Props) {
  const [offset, setOffset] = useState(0);
  if (findings.length === 0) return null;
  const pager = (
    <Pager things="findings" offset={offset} size={pageSize} total={findings.length} onChange={setOffset} />
  );
  return (
    <Section title="Findings" aside={pager}>
      {findings.slice(offset, offset + pageSize).map((finding) => (
        <FindingCard
          key={`${finding.code} ${finding.namespace} ${finding.message}`}
          finding={finding}
          stale={stale}
          label={labelOf?.(finding)}
        />
      ))}
    </Section>
  );
}

function FindingCard({ finding, stale, label }: { finding: Finding; stale: boolean; label?: Label }) {
  const { severity, message } = finding;
  const { text, tone } = label ?? severityLabels[severity];
  return (
    <Card label={message}>
      <div className={styles.head}>
        <Badge tone={tone}>{text}</Badge>
        <strong>
          <WithShortNames text={message} />
        </strong>
      </div>
      <FindingDetails finding={finding} stale={stale} namesSeverity={label !== undefined} />
    </Card>
  );
}

interface DetailsProps {
  finding: Finding;
  stale: boolean;
  /** Where the decisions of its pods are. Without it, they are in the last answer. */
  side?: Simulation;
  /** Whether to name the severity, for a finding whose badge does not. */
  namesSeverity?: boolean;
}

/** Shows all of a finding but its message: why it happens, its evidence and its fix. */
export function FindingDetails({ finding, stale, side, namesSeverity }: DetailsProps) {
  const { code, severity, namespace, why, dependsOnTies, waitsForNode, evidence, fix, file, line } = finding;
  return (
    <>
      <div className={styles.facts}>
        <Muted>{[namespace, code, namesSeverity && `${severity} severity`].filter(Boolean).join(" · ")}</Muted>
        {dependsOnTies && (
          <span title="It happens only if the scheduler breaks its ties between nodes in some ways.">
            <Badge tone="unknown">Depends on ties</Badge>
          </span>
        )}
        {waitsForNode && <Badge tone="accent">The autoscaler mends it</Badge>}
        <Place file={file} line={line} />
      </div>
      {why && (
        <p>
          <Emphasised text={why} />
        </p>
      )}
      <PodLinks pods={evidence.pods} first={3} side={side} waitForNodes={waitsForNode} />
      {evidence.question && <EvidenceQuestion question={evidence.question} />}
      {fix && (
        <div className={styles.fix}>
          <FixCard fix={fix} first outdated={stale} />
        </div>
      )}
    </>
  );
}
