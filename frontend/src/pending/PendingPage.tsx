import { CircleCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { WhatIfButton } from "../actions/WhatIfButton";
import { podKey } from "../api/names";
import { pendingPageSize, usePending, usePools, useSummary } from "../api/queries";
import { useStatus } from "../api/status";
import type { PendingGroup, WorkloadProblem } from "../api/types.gen";
import { NodeBrowser } from "../cluster/NodeBrowser";
import { PodChips } from "../cluster/PodChips";
import { podStatusLabels } from "../decision/labels";
import { BestFix } from "../fixes/BestFix";
import type { FixSearch } from "../fixes/fixesQuery";
import { useAppState, useDispatch } from "../state/AppStateProvider";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { formatCount } from "../ui/format";
import { Card, Muted, Row, Spacer } from "../ui/Layout";
import { WithShortNames } from "../ui/NodeName";
import { Pager } from "../ui/Pager";
import { Placeholder } from "../ui/Placeholder";
import { Note, Section, Verbatim } from "../ui/Section";
import { Spinner } from "../ui/Spinner";
import styles from "./PendingPage.module.css";
import { headlineOf, useGroupFixes } from "./useGroupFixes";

const mostChips = 5;

/** The Pending page: the pods that wait for a node, by reason, and the workloads that cannot create their pods. */
export function PendingPage() {
  const { selection } = useAppState();
  const [offset, setOffset] = useState(0);
  const { data, error } = usePending(offset, pendingPageSize);
  const nodes = useSummary().data?.nodes ?? 0;
  const autoscales = usePools().data?.some(({ autoscaler }) => autoscaler !== "noneKnown");
  const { searches, searching } = useGroupFixes(data?.groups);
  if (!data) return error && <Callout tone="bad">{error.message}</Callout>;

  if (data.total + data.workloads.length === 0) {
    return (
      <Placeholder icon={<CircleCheck />} title="Nothing is Pending">
        A pod that finds no node is listed here with its reason, and so is a workload that cannot create its pods.
      </Placeholder>
    );
  }
  const pager = (
    <Pager things="workloads" offset={offset} size={pendingPageSize} total={data.total} onChange={setOffset} />
  );
  const aside = (
    <Row>
      {autoscales && <WhatIfButton form={{ tab: "autoscale" }}>What would the autoscaler launch?</WhatIfButton>}
      <WhatIfButton form={{ tab: "add-nodes" }}>How many nodes would place them?</WhatIfButton>
      {pager}
    </Row>
  );
  return (
    <>
      {data.total > 0 && (
        <Section title="Waiting for a node" aside={aside}>
          {data.groups.map((group, i) => (
            <PendingGroupCard key={group.uid} group={group} search={searches[i]} searching={searching} />
          ))}
        </Section>
      )}
      {data.workloads.length > 0 && (
        <Section title="Never created">
          {data.workloads.map((problem) => (
            <MissingPodsCard key={`${problem.namespace}/${problem.kind}/${problem.name}`} problem={problem} />
          ))}
          {data.workloadCount > data.workloads.length && (
            <Note>And {formatCount(data.workloadCount - data.workloads.length, "more workload")}.</Note>
          )}
        </Section>
      )}
      {selection && nodes > 0 && <NodeBrowser nodes={nodes} />}
    </>
  );
}

interface GroupProps {
  group: PendingGroup;
  /** The latest search for the fixes of the group's first pod. */
  search?: FixSearch;
  /** Whether the list searches for fixes by itself. */
  searching: boolean;
}

function PendingGroupCard({ group, search, searching }: GroupProps) {
  const dispatch = useDispatch();
  const revision = useStatus()?.revision;
  const [first] = group.pods;
  if (!first) return null;
  const { text, tone } = podStatusLabels[first.status];
  const badge = (
    <Badge tone={tone}>
      {formatCount(group.count, "pod")} · {text}
    </Badge>
  );
  return (
    <ProblemCard title={first.workload || first.name} namespace={first.namespace} badge={badge}>
      <p className={styles.headline}>
        <WithShortNames text={headlineOf(group, search)} />
      </p>
      {group.varies && <Note>This is about {first.name}. The other pods have the same cause, with other details.</Note>}
      {search && <BestFix search={search} outdated={search.revision !== revision} />}
      {!search && searching && (
        <Row>
          <Spinner size={12} />
          <Muted>Looking for the best fix…</Muted>
        </Row>
      )}
      <Row>
        <PodChips pods={group.pods.slice(0, mostChips)} total={group.count} named />
        <Spacer />
        <Button look="link" onClick={() => dispatch({ type: "selectPod", pod: podKey(first), tab: "Decision" })}>
          {search || searching ? "Fixes and details" : "Find fixes"}
        </Button>
      </Row>
    </ProblemCard>
  );
}

function MissingPodsCard({ problem }: { problem: WorkloadProblem }) {
  const badge = <Badge tone="warn">{formatCount(problem.missing, "pod")} missing</Badge>;
  return (
    <ProblemCard title={`${problem.kind} ${problem.name}`} namespace={problem.namespace} badge={badge}>
      <p className={styles.headline}>
        <WithShortNames text={problem.verdict} />
      </p>
      {problem.message && <Verbatim>{problem.message}</Verbatim>}
    </ProblemCard>
  );
}

function ProblemCard(props: { title: string; namespace: string; badge: ReactNode; children: ReactNode }) {
  return (
    <Card label={props.title}>
      <Row>
        <strong>{props.title}</strong>
        <Muted>{props.namespace}</Muted>
        <Spacer />
        {props.badge}
      </Row>
      {props.children}
    </Card>
  );
}
