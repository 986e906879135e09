import { useMetrics } from "../api/queries";
import { Callout } from "../ui/Callout";
import { SearchField } from "../ui/Field";
import { number } from "../ui/format";
import { Muted, Row } from "../ui/Layout";
import { Pager } from "../ui/Pager";
import { Note } from "../ui/Section";
import { numeric, Table } from "../ui/Table";
import { Tiles } from "../ui/Tiles";
import { usePagedSearch } from "../ui/usePagedSearch";
import { labelsOf, reading, total } from "./series";

const attempts = "scheduler_schedule_attempts_total";

export function Metrics() {
  const { data: metrics, error } = useMetrics();
  const { query, field, pager } = usePagedSearch(50);
  if (!metrics) return error && <Callout tone="bad">{error.message}</Callout>;

  const latency = total(metrics, "scheduler_scheduling_algorithm_duration_seconds");
  const listed = metrics.filter((m) => `${m.name} ${labelsOf(m)}`.toLowerCase().includes(query.search.toLowerCase()));
  const head = (
    <>
      <th>Metric</th>
      <th>Labels</th>
      <th className={numeric}>Value or mean</th>
      <th className={numeric}>Samples</th>
    </>
  );
  return (
    <>
      <Tiles
        tiles={[
          { title: "Attempts that placed a pod", value: reading(total(metrics, attempts, { result: "scheduled" })) },
          {
            title: "Attempts that found no node",
            value: reading(total(metrics, attempts, { result: "unschedulable" })),
          },
          { title: "Attempts that broke down", value: reading(total(metrics, attempts, { result: "error" })) },
          { title: "Mean time to decide", value: latency.count > 0 ? reading(latency) : "–" },
        ]}
      />
      <Row>
        <SearchField placeholder="Search metrics" {...field} />
        <Note>The scheduler's own, since it last started. Times include Schedlab's tracing.</Note>
        <Pager things="metrics" total={listed.length} {...pager} />
      </Row>
      <Table label="Metrics" head={head}>
        {listed.slice(query.offset, query.offset + query.limit).map((metric) => (
          <tr key={`${metric.name} ${labelsOf(metric)}`}>
            <th scope="row" title={metric.help}>
              {metric.name.replace("scheduler_", "")}
            </th>
            <td>
              <Muted>{labelsOf(metric)}</Muted>
            </td>
            <td className={numeric}>{reading(metric)}</td>
            <td className={numeric}>{metric.count > 0 && number(metric.count)}</td>
          </tr>
        ))}
      </Table>
    </>
  );
}
