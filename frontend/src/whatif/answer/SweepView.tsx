import { WhatIfButton } from "../../actions/WhatIfButton";
import type { Question, QuestionStatus, SweepRisk, SweepRisks } from "../../api/types.gen";
import { drainFormFor } from "../../state/whatIfForm";
import { Badge } from "../../ui/Badge";
import { formatNumber } from "../../ui/format";
import { Muted } from "../../ui/Layout";
import { NodeName } from "../../ui/NodeName";
import { Note } from "../../ui/Section";
import { numericCell } from "../../ui/Table";
import { PagedList } from "./PagedList";
import { WorkloadImpacts } from "./WorkloadImpacts";

const countTitles = {
  newNodes: "New nodes",
  stranded: "Stranded",
  blocked: "Blocked",
  lost: "Lost",
  preempted: "Preempted",
} as const;

const mostAffected = 5;

/** Names the first few workloads, and counts the rest. */
function affectedText(names: string[]): string {
  const more = names.length - mostAffected;
  return more > 1 ? `${names.slice(0, mostAffected).join(", ")} and ${formatNumber(more)} more` : names.join(", ");
}

/** Names the node, the zone or the pool. */
function Place({ risk: { node, zone, pool } }: { risk: SweepRisk }) {
  if (node) return <NodeName name={node} />;
  if (!zone && !pool) return "All spot nodes";
  return (
    <>
      {zone || pool} <Badge>{zone ? "zone" : "pool"}</Badge>
    </>
  );
}

interface Props {
  result: SweepRisks;
  question: Question;
  /** How many entries each list has lost, by its name. */
  omitted?: QuestionStatus["omitted"];
}

/** Shows the workloads that suffer in a sweep, and then the places that the cluster cannot do without. */
export function SweepView({ result, question, omitted }: Props) {
  return (
    <>
      <WorkloadImpacts workloads={result.workloads} omitted={omitted?.workloads} />
      <CriticalPlaces title="Cannot be spared" result={result} question={question} omitted={omitted} />
    </>
  );
}

/** A table of nodes, zones and pools, each with a button that asks about it alone. */
export function CriticalPlaces({ title, result, question, omitted }: Props & { title: string }) {
  const firstNode = result.critical.filter(({ zone }) => zone).length;
  const critical = [
    ...result.critical.slice(0, firstNode),
    ...result.criticalPools,
    ...result.critical.slice(firstNode),
  ];
  const { lose = false, gone } = question;
  const counts = Object.keys(countTitles) as (keyof typeof countTitles)[];
  const columns = counts.filter((count) => critical.some((risk) => risk[count]));
  const head = (
    <>
      <th>Without</th>
      {columns.map((count) => (
        <th key={count} className={numericCell}>
          {countTitles[count]}
        </th>
      ))}
      <th data-gap>Affected</th>
      <th>Details</th>
    </>
  );
  return (
    <PagedList title={title} head={head} rows={critical} omitted={omitted?.critical}>
      {(risk) => (
        <tr key={`${risk.node}/${risk.zone}/${risk.pool}`}>
          <th scope="row">
            <Place risk={risk} />
          </th>
          {columns.map((count) => (
            <td key={count} className={numericCell}>
              {risk[count] ? <strong>{formatNumber(risk[count])}</strong> : <Muted>0</Muted>}
            </td>
          ))}
          <td data-gap title={risk.affected.join("\n")}>
            {affectedText(risk.affected)}
            {risk.budgets.map(({ budget, cause, headline }) => (
              <Note key={`${budget} ${cause}`}>{headline}</Note>
            ))}
          </td>
          <td>
            {(risk.node || risk.selector) && (
              <WhatIfButton form={drainFormFor(risk, lose, gone)}>
                {lose ? "Try losing it" : "Try draining it"}
              </WhatIfButton>
            )}
          </td>
        </tr>
      )}
    </PagedList>
  );
}
