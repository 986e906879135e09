import { WhatIfButton } from "../../actions/WhatIfButton";
import type { Question, SweepResult, SweepRisk } from "../../api/types.gen";
import { drainFormFor } from "../../state/whatIfForm";
import { Badge } from "../../ui/Badge";
import { formatNumber } from "../../ui/format";
import { Muted } from "../../ui/Layout";
import { NodeName } from "../../ui/NodeName";
import { Note } from "../../ui/Section";
import { numericCell } from "../../ui/Table";
import { PagedList } from "./PagedList";
import { grownRiskText } from "./wording";

const harmTitles = { stranded: "Stranded", blocked: "Blocked", lost: "Lost", preempted: "Preempted" } as const;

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
  title: string;
  result: SweepResult;
  question: Question;
  omitted?: number;
  /** Whether a column says what is left of each risk once the pools have grown. */
  withGrown?: boolean;
}

/** Shows the nodes, zones and pools that a cluster cannot do without, each with a button that asks about it alone. */
export function SweepView({ title, result, question, omitted, withGrown }: Props) {
  const firstNode = result.critical.filter(({ zone }) => zone).length;
  const critical = [
    ...result.critical.slice(0, firstNode),
    ...result.criticalPools,
    ...result.critical.slice(firstNode),
  ];
  const { lose = false, gone } = question;
  const harms = Object.keys(harmTitles) as (keyof typeof harmTitles)[];
  const columns = harms.filter((harm) => critical.some((risk) => risk[harm]));
  // Once new nodes let some pods go, it is not known which of the budgets still block.
  const budgetsOf = ({ budgets, blocked, grown }: SweepRisk) =>
    withGrown && grown && grown.blocked < blocked ? [] : budgets;
  const head = (
    <>
      <th>Without</th>
      {columns.map((harm) => (
        <th key={harm} className={numericCell}>
          {harmTitles[harm]}
        </th>
      ))}
      {withGrown && <th data-gap>Once the pools have grown</th>}
      <th data-gap>Affected</th>
      <th>Details</th>
    </>
  );
  return (
    <PagedList title={title} head={head} rows={critical} omitted={omitted}>
      {(risk) => (
        <tr key={`${risk.node}/${risk.zone}/${risk.pool}`}>
          <th scope="row">
            <Place risk={risk} />
          </th>
          {columns.map((harm) => (
            <td key={harm} className={numericCell}>
              {risk[harm] > 0 ? <strong>{formatNumber(risk[harm])}</strong> : <Muted>0</Muted>}
            </td>
          ))}
          {withGrown && <td data-gap>{risk.grown && grownRiskText(risk.grown)}</td>}
          <td data-gap title={risk.affected.join("\n")}>
            {affectedText(risk.affected)}
            {budgetsOf(risk).map(({ budget, cause, headline }) => (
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
