import type { Summary } from "../api/types.gen";
import { number } from "../ui/format";
import styles from "./Tiles.module.css";

export function Tiles({ summary }: { summary: Summary }) {
  return (
    <dl className={styles.tiles}>
      <Tile title="Nodes" value={number(summary.nodes)} />
      <Tile title="Scheduled" value={number(summary.scheduled)} />
      <Tile title="Pending" value={number(summary.pending)} alarming={summary.pending > 0} />
      <Tile title="CPU requested" value={`${summary.cpuPercent}%`} />
    </dl>
  );
}

function Tile({ title, value, alarming }: { title: string; value: string; alarming?: boolean }) {
  return (
    <div className={styles.tile} data-alarming={alarming || undefined}>
      <dt>{title}</dt>
      <dd>{value}</dd>
    </div>
  );
}
