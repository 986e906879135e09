import { useState } from "react";
import { useClusterCost, usePools } from "../api/queries";
import type { Bar } from "../api/types.gen";
import { PoolLimits } from "../pools/PoolLimits";
import { autoscalerNames, hourlyText } from "../pools/wording";
import { useDispatch } from "../state/AppStateProvider";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { formatNumber } from "../ui/format";
import { Muted, Row } from "../ui/Layout";
import { Pager } from "../ui/Pager";
import { Note, Section } from "../ui/Section";
import { numericCell, Table } from "../ui/Table";
import styles from "./Overview.module.css";
import { poolRemarks, resourceTitle } from "./wording";

const pageSize = 8;

/** A table of the pools, with how much of each resource is requested, how far each may grow, and what it costs. */
export function Pools() {
  const { data: pools = [], error } = usePools();
  const { total, note } = useClusterCost().data ?? {};
  const dispatch = useDispatch();
  const [offset, setOffset] = useState(0);
  const shown = pools.slice(offset, offset + pageSize);
  const resources = [...new Set(shown.flatMap(({ bars }) => bars.map(({ resource }) => resource)))];
  const hasPools = pools.some(({ pool }) => pool);
  const head = (
    <>
      <th>Pool</th>
      <th className={numericCell}>Nodes</th>
      {resources.map((resource) => (
        <th key={resource} title={resource}>
          {resourceTitle(resource)}
        </th>
      ))}
      {hasPools && <th>Autoscaler</th>}
      {hasPools && <th>Use of limits</th>}
      {total && <th className={numericCell}>Cost/hour</th>}
    </>
  );
  const aside = (
    <Row>
      <Note>Bars show requests, not usage</Note>
      <Button look="link" onClick={() => dispatch({ type: "setDialog", dialog: { type: "pools" } })}>
        Pools and prices…
      </Button>
      <Pager things="pools" offset={offset} size={pageSize} total={pools.length} onChange={setOffset} />
    </Row>
  );
  return (
    <Section title="Pools" aside={aside}>
      {error && <Callout tone="bad">{error.message}</Callout>}
      <div className={styles.pools}>
        <Table label="Pools" head={head}>
          {shown.map((use) => (
            <tr key={use.pool}>
              <th scope="row">
                {use.pool || (pools.length === 1 ? "All nodes" : "In no pool")}{" "}
                {poolRemarks(use) && <Badge>{poolRemarks(use)}</Badge>}
              </th>
              <td className={numericCell}>{formatNumber(use.nodes)}</td>
              {resources.map((resource) => (
                <td key={resource}>
                  <Share bar={use.bars.find((bar) => bar.resource === resource)} />
                </td>
              ))}
              {hasPools && (
                <>
                  <td>
                    {use.autoscaler === "noneKnown" ? (
                      <Muted>{autoscalerNames.noneKnown}</Muted>
                    ) : (
                      autoscalerNames[use.autoscaler]
                    )}
                  </td>
                  <td>
                    <PoolLimits use={use} />
                  </td>
                </>
              )}
              {total && <td className={numericCell}>{use.cost && hourlyText(use.cost)}</td>}
            </tr>
          ))}
        </Table>
        {total && (
          <footer>
            <strong>{total.message}</strong>
            <Note>{total.source}</Note>
          </footer>
        )}
        {note && hasPools && (
          <footer>
            <Note>{note}</Note>
          </footer>
        )}
      </div>
    </Section>
  );
}

function Share({ bar }: { bar?: Bar }) {
  if (!bar) return null;
  const { percent, requested, allocatable } = bar;
  return (
    <div className={styles.share} title={`${requested} requested of ${allocatable}`}>
      <span data-full={percent >= 90 || undefined} style={{ width: `${Math.min(percent, 100)}%` }} />
      {percent}%
    </div>
  );
}
