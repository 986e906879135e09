import styles from "./Tiles.module.css";

interface Tile {
  title: string;
  value: string;
  alarming?: boolean;
}

/** A row of headline figures. */
export function Tiles({ tiles }: { tiles: Tile[] }) {
  return (
    <dl className={styles.tiles}>
      {tiles.map(({ title, value, alarming }) => (
        <div key={title} className={styles.tile} data-alarming={alarming || undefined}>
          <dt>{title}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
