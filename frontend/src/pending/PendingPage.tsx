import { CircleCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { pendingPageSize, usePending } from "../api/queries";
import type { PendingGroup, WorkloadProblem } from "../api/types.gen";
import { NodeBoard } from "../cluster/NodeBoard";
import { PodChips } from "../cluster/PodChips";
import { podKey } from "../cluster/workloads";
import { podLabels } from "../decision/labels";
import { useWorkspace } from "../shell/workspace";
import { Badge } from "../ui/Badge";
import { Callout } from "../ui/Callout";
import { count } from "../ui/format";
import { Pager } from "../ui/Pager";
import { Placeholder } from "../ui/Placeholder";
import { Section, Verbatim } from "../ui/Section";
import styles from "./PendingPage.module.css";

const mostChips = 5;

export function PendingPage() {
  const { selection } = useWorkspace();
  const [offset, setOffset] = useState(0);
  const { data, error } = usePending(offset);
  if (!data) return error && <Callout tone="bad">{error.message}</Callout>;

  if (data.total + data.workloads.length === 0) {
    return (
      <Placeholder icon={<CircleCheck />} title="Nothing is Pending">
        A pod that finds no node is listed here with its reason, and so is a workload that cannot create its pods.
      </Placeholder>
    );
  }
  const pager = <Pager things="pods" offset={offset} size={pendingPageSize} total={data.total} onChange={setOffset} />;
  return (
    <>
      {data.total > 0 && (
        <Section title="Waiting for a node" aside={pager}>
          {data.groups.map((group) => (
            <Group key={group.pods.map(podKey)[0]} group={group} />
          ))}
        </Section>
      )}
      {data.workloads.length > 0 && (
        <Section title="Never created">
          {data.workloads.map((problem) => (
            <Uncreated key={`${problem.namespace}/${problem.kind}/${problem.name}`} problem={problem} />
          ))}
        </Section>
      )}
      {selection && <NodeBoard />}
    </>
  );
}

function Group({ group }: { group: PendingGroup }) {
  const [first] = group.pods;
  if (!first) return null;
  const { text, tone } = podLabels[first.status];
  const badge = (
    <Badge tone={tone}>
      {count(group.count, "pod")} · {text}
    </Badge>
  );
  return (
    <Card title={first.workload || first.name} namespace={first.namespace} badge={badge}>
      <p>{group.verdict}</p>
      <PodChips pods={group.pods.slice(0, mostChips)} total={group.count} named />
    </Card>
  );
}

function Uncreated({ problem }: { problem: WorkloadProblem }) {
  const badge = <Badge tone="warn">{count(problem.missing, "pod")} missing</Badge>;
  return (
    <Card title={`${problem.kind} ${problem.name}`} namespace={problem.namespace} badge={badge}>
      <p>{problem.verdict}</p>
      {problem.message && <Verbatim>{problem.message}</Verbatim>}
    </Card>
  );
}

function Card(props: { title: string; namespace: string; badge: ReactNode; children: ReactNode }) {
  return (
    <article className={styles.card} aria-label={props.title}>
      <header>
        <strong>{props.title}</strong>
        <span className={styles.namespace}>{props.namespace}</span>
        {props.badge}
      </header>
      {props.children}
    </article>
  );
}
