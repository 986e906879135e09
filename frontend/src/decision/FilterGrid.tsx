import { Check, CircleDashed, Dot, type LucideIcon, Minus, TriangleAlert, X } from "lucide-react";
import type { Attempt } from "../api/explain.gen";
import { Hint } from "../ui/Hint";
import { type Cell, cellOf } from "./cells";
import { pluginInfo } from "./plugins";
import "./FilterGrid.css";

const looks: Record<Cell, [LucideIcon, string]> = {
  passed: [Check, "passed"],
  rejected: [X, "rejected"],
  alsoFails: [TriangleAlert, "would also fail"],
  notRun: [Dot, "not run"],
  notApplicable: [Minus, "not applicable"],
  notExamined: [CircleDashed, "not examined"],
};

function Mark({ cell, detail }: { cell: Cell; detail?: string }) {
  const [Icon, label] = looks[cell];
  return (
    <span className={`mark mark-${cell}`} role="img" aria-label={label} title={detail ?? label}>
      <Icon size={13} strokeWidth={2.5} />
    </span>
  );
}

export function FilterGrid({ attempt }: { attempt: Attempt }) {
  // An extender is no filter plugin, but it can reject a node after all of them.
  const extenders = [...new Set(attempt.blockers.map(({ plugin }) => plugin))].filter((plugin) =>
    plugin.includes("://"),
  );
  const filters = [...attempt.filters, ...extenders.map((plugin) => ({ plugin, applicable: true }))];
  return (
    <>
      <ul className="legend muted">
        {(Object.keys(looks) as Cell[]).map((cell) => (
          <li key={cell} className="row">
            <Mark cell={cell} /> {looks[cell][1]}
          </li>
        ))}
      </ul>
      <div className="table-scroll">
        <table className="table filters">
          <thead>
            <tr>
              <th>Node</th>
              {filters.map(({ plugin }) => (
                <th key={plugin}>
                  <Hint text={pluginInfo(plugin).about}>
                    <span className="upright">{plugin}</span>
                  </Hint>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {attempt.nodes.map((node) => (
              <tr key={node.name} className={node.chosen ? "winner" : undefined}>
                <th scope="row" className="node-name clip" title={node.name}>
                  {node.name}
                </th>
                {filters.map((filter) => (
                  <td key={filter.plugin}>
                    <Mark
                      cell={cellOf(node, filter)}
                      detail={node.plugin === filter.plugin ? node.detail : node.alsoDetails?.[filter.plugin]}
                    />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="muted">
        Filters run left to right and stop at a node's first rejection, so the passes before it are deduced from that
        order. "Would also fail" comes from a separate check, made only when no node fits.
      </p>
    </>
  );
}
