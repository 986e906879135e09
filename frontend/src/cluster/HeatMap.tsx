import { type MouseEvent, useMemo } from "react";
import type { Cluster } from "../api/types.gen";
import { useDispatch, useWorkspace } from "../shell/workspace";
import { count } from "../ui/format";
import { moveFocus } from "../ui/roving";
import { Note } from "../ui/Section";
import styles from "./HeatMap.module.css";
import { legendOf, paintOf } from "./heat";
import { groupTitle } from "./layout";
import board from "./NodeBoard.module.css";

/** Every node that matches, as one small square. */
export function HeatMap({ cluster, resource }: { cluster: Cluster; resource: string }) {
  const dispatch = useDispatch();
  const painted = useWorkspace().selection !== undefined && cluster.cells.some((cell) => cell.result);

  // Thousands of squares are drawn again only when they change, and share one click handler.
  const { groups, legend } = useMemo(() => {
    const paints = cluster.cells.map((cell) => paintOf(cell, painted));
    const squares = cluster.cells.map(({ name, percent }, i) => ({ name, percent, ...paints[i] }));
    const groups = cluster.groups.map(({ value, nodes }) => ({
      title: groupTitle(value, cluster),
      squares: squares
        .splice(0, nodes)
        .map(({ name, percent, shade, title }, i) => (
          <button
            key={name}
            type="button"
            value={name}
            title={`${name}\n${painted || !Number(shade) ? `${title}, ` : ""}${percent}% of ${resource} requested`}
            tabIndex={i === 0 ? 0 : -1}
            data-shade={shade}
          />
        )),
    }));
    return { groups, legend: legendOf(paints) };
  }, [cluster, painted, resource]);

  const onClick = ({ target }: MouseEvent) => {
    if (target instanceof HTMLButtonElement) dispatch({ type: painted ? "askNode" : "showNode", node: target.value });
  };
  return (
    <>
      <ul className={styles.legend} aria-label="Heat map colours">
        {legend.map(({ shade, title, cells }) => (
          <li key={title}>
            <span data-shade={shade} /> <strong>{title}</strong> · {count(cells, "node")}
          </li>
        ))}
      </ul>
      {groups.map(({ title, squares }) => (
        <section key={title} aria-label={title}>
          <h2 className={board.heading}>
            {title} <span>· {count(squares.length, "node")}</span>
          </h2>
          <div
            className={styles.map}
            role="toolbar"
            aria-label={`Nodes of ${title}`}
            data-dense={cluster.total > 600 || undefined}
            onClick={onClick}
            onKeyDown={moveFocus}
          >
            {squares}
          </div>
        </section>
      ))}
      <Note>
        {painted
          ? "Each square is a node, as it fared when the selected pod was tried. Click one for the reason."
          : `Each square is a node, shaded by its requests for ${resource}, not by usage. Click one for its pods.`}
      </Note>
    </>
  );
}
