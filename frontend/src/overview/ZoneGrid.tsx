import { ArrowDown, Check, type LucideIcon, RotateCcw, X } from "lucide-react";
import { useState } from "react";
import type { AuditStatus, Impact, ZoneColumn, ZoneLossesOf } from "../api/types.gen";
import { useOpenQuestion } from "../findings/EvidenceQuestion";
import { Button } from "../ui/Button";
import { Disclosure } from "../ui/Disclosure";
import { formatCount, formatNumber } from "../ui/format";
import { Muted, Row } from "../ui/Layout";
import { Pager } from "../ui/Pager";
import { Note, Section } from "../ui/Section";
import { Table } from "../ui/Table";
import shared from "./Overview.module.css";
import { cellText, emptyText, lossSentence } from "./wording";
import styles from "./ZoneGrid.module.css";

const firstRows = 8;
const rowsOnPage = 25;

const icons: Record<Impact, LucideIcon> = {
  staysDown: X,
  downThenBack: RotateCcw,
  degraded: ArrowDown,
  recovers: Check,
};

/** The grid of workloads against zones, which shows what the loss of each zone takes down. */
export function ZoneGrid({ status }: { status: AuditStatus }) {
  const { zones, harmed, harmedCount, recovering, recoveringCount } = status.found;
  const nothing =
    zones.length < 2
      ? "The cluster does not have several zones."
      : "No zone's loss takes a workload down or degrades it.";
  return (
    <Section title="If a zone is lost" aside={harmedCount > 0 && <Note>Click a cell to see why</Note>}>
      {harmedCount > 0 ? (
        <Grid label="Workloads against zones" zones={zones} rows={harmed} count={harmedCount} totals />
      ) : (
        <ul className={shared.list}>
          <li className={shared.empty}>{emptyText(status, nothing)}</li>
        </ul>
      )}
      {recoveringCount > 0 && (
        <Disclosure title={`Keep serving and recover: ${formatCount(recoveringCount, "workload")}`}>
          <Grid label="Workloads that recover" zones={zones} rows={recovering} count={recoveringCount} />
        </Disclosure>
      )}
    </Section>
  );
}

interface GridProps {
  label: string;
  zones: ZoneColumn[];
  /** The first of `count` workloads. */
  rows: ZoneLossesOf[];
  count: number;
  /** Whether each zone's heading counts the workloads that stay down. */
  totals?: boolean;
}

function Grid({ label, zones, rows, count, totals }: GridProps) {
  /** Undefined shows only the first rows. */
  const [offset, setOffset] = useState<number>();
  const shown = offset === undefined ? rows.slice(0, firstRows) : rows.slice(offset, offset + rowsOnPage);
  const ask = useOpenQuestion();
  const head = (
    <>
      <th>Workload</th>
      {zones.map(({ zone, stayDown }) => (
        <th key={zone}>
          {zone}
          {totals && (
            <strong data-alarming={stayDown > 0 || undefined}>
              {formatNumber(stayDown)} {stayDown === 1 ? "stays" : "stay"} down
            </strong>
          )}
        </th>
      ))}
    </>
  );
  return (
    <div className={styles.grid}>
      <Table label={label} head={head}>
        {shown.map((row) => (
          <tr key={`${row.namespace}/${row.workload}`}>
            <th scope="row" title={`${row.workload} in ${row.namespace}`}>
              {row.workload.slice(row.workload.indexOf(" ") + 1)} <Muted>{row.namespace}</Muted>
            </th>
            {zones.map(({ zone, question }) => (
              <td key={zone}>
                <Cell row={row} zone={zone} onOpen={() => ask.mutate(question)} />
              </td>
            ))}
          </tr>
        ))}
      </Table>
      {shown.some(({ losses }) => losses.some(({ onTodaysNodes }) => onTodaysNodes)) && (
        <div>
          <Note>* With new nodes. Hover over the cell for the result on today's nodes.</Note>
        </div>
      )}
      {rows.length > firstRows && (
        <Row>
          <Button look="link" onClick={() => setOffset(offset === undefined ? 0 : undefined)}>
            {offset === undefined ? `And ${formatCount(count - firstRows, "more workload")}` : "Show fewer"}
          </Button>
          {offset !== undefined && (
            <Pager things="workloads" offset={offset} size={rowsOnPage} total={rows.length} onChange={setOffset} />
          )}
          {offset !== undefined && count > rows.length && <Note>Choose a namespace to see the rest.</Note>}
        </Row>
      )}
    </div>
  );
}

function Cell({ row, zone, onOpen }: { row: ZoneLossesOf; zone: string; onOpen(): void }) {
  const loss = row.losses.find((candidate) => candidate.zone === zone);
  if (!loss) return <span title="The workload has no Ready pod in this zone.">–</span>;
  const Icon = icons[loss.impact];
  const sentence = lossSentence(row, loss);
  return (
    <button type="button" data-impact={loss.impact} title={sentence} aria-label={sentence} onClick={onOpen}>
      <Icon size={12} strokeWidth={2.5} />
      {cellText(row, loss)}
      {loss.onTodaysNodes && "*"}
    </button>
  );
}
