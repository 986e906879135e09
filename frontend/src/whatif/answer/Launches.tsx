import type { Launch } from "../../api/types.gen";
import { Badge } from "../../ui/Badge";
import { formatNumber, listSome } from "../../ui/format";
import { numericCell } from "../../ui/Table";
import { PagedList } from "./PagedList";

const head = (
  <>
    <th>Pool</th>
    <th className={numericCell}>Nodes</th>
    <th data-gap>Type</th>
    <th>Zone</th>
    <th>Capacity</th>
    <th className={numericCell}>Cost</th>
    <th data-gap>For</th>
  </>
);

interface Props {
  title?: string;
  launches: Launch[];
  omitted?: number;
}

/** A table of the nodes that autoscalers would launch, with their cost and the workloads that they are for. */
export function Launches({ title = "New nodes", launches, omitted }: Props) {
  return (
    <PagedList title={title} head={head} rows={launches} omitted={omitted}>
      {(launch) => (
        <tr key={launches.indexOf(launch)} data-unbroken>
          <th scope="row">
            {launch.pool} {launch.underWay && <Badge tone="accent">Under way</Badge>}
          </th>
          <td className={numericCell}>{formatNumber(launch.count)}</td>
          <td data-gap>{launch.instanceType}</td>
          <td>{launch.zone}</td>
          <td>{launch.capacityType}</td>
          <td className={numericCell} title={launch.cost.source}>
            {launch.cost.amount}
          </td>
          <td data-gap>{listSome(launch.workloads, launch.workloads.length)}</td>
        </tr>
      )}
    </PagedList>
  );
}
