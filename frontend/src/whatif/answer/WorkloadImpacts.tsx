import { useContext } from "react";
import type { Impact, SweptWorkload, WorkloadImpact } from "../../api/types.gen";
import { Badge, type Label } from "../../ui/Badge";
import { Disclosure } from "../../ui/Disclosure";
import { Emphasised } from "../../ui/Emphasised";
import { formatCount, formatNumber, listSome } from "../../ui/format";
import { useShortName } from "../../ui/NodeName";
import { Note } from "../../ui/Section";
import { numericCell } from "../../ui/Table";
import { AnswerSide } from "./answerSide";
import { PagedList } from "./PagedList";
import { PodLink } from "./PodLink";

/** How each impact is shown, the worst first. */
const impactLabels: Record<Impact, Label> = {
  staysDown: { text: "Stays down", tone: "bad" },
  downThenBack: { text: "Down, then back", tone: "warn" },
  degraded: { text: "Degraded", tone: "warn" },
  recovers: { text: "Recovers", tone: "good" },
};

interface Props {
  workloads: (WorkloadImpact | SweptWorkload)[];
  omitted?: number;
}

/** Shows what becomes of each workload, the worst first. Those that simply recover are folded away. */
export function WorkloadImpacts({ workloads, omitted = 0 }: Props) {
  const simplyRecovers = (workload: WorkloadImpact) => workload.impact === "recovers" && !("places" in workload);
  const recovering = workloads.filter(simplyRecovers);
  const suffering = workloads.filter((workload) => !simplyRecovers(workload));
  return (
    <>
      <ImpactTable title="Workloads" workloads={suffering} omitted={recovering.length > 0 ? 0 : omitted} />
      {recovering.length > 0 && (
        <Disclosure title={`Keep serving and recover: ${formatCount(recovering.length + omitted, "workload")}`}>
          <ImpactTable title="Workloads that recover" workloads={recovering} omitted={omitted} />
        </Disclosure>
      )}
    </>
  );
}

function ImpactTable({ title, workloads, omitted }: Props & { title: string }) {
  const short = useShortName();
  const side = useContext(AnswerSide);
  const head = (
    <>
      <th>Workload</th>
      <th>Impact</th>
      <th className={numericCell}>Ready before</th>
      <th className={numericCell}>During</th>
      <th className={numericCell}>After</th>
      {workloads.some((workload) => "places" in workload) && <th data-gap>Without</th>}
      <th data-gap>Why</th>
    </>
  );
  return (
    <PagedList title={title} head={head} rows={workloads} omitted={omitted}>
      {(row) => (
        <tr key={`${row.namespace}/${row.workload} ${row.impact}`}>
          <th scope="row">
            {row.workload}
            <Note>{row.namespace}</Note>
          </th>
          <td>
            <Badge tone={impactLabels[row.impact].tone}>{impactLabels[row.impact].text}</Badge>
          </td>
          <td className={numericCell}>{formatNumber(row.replicas)}</td>
          <td className={numericCell}>{formatNumber(row.surviving)}</td>
          <td className={numericCell}>{formatNumber(row.after)}</td>
          {"places" in row && <td data-gap>{listSome(row.places.map(short), row.places.length)}</td>}
          <td data-gap>
            <Emphasised text={row.why} />
            {row.tried && (
              <div>
                <PodLink pod={row.pod} side={side} />
              </div>
            )}
          </td>
        </tr>
      )}
    </PagedList>
  );
}
