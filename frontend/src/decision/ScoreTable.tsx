import { useState } from "react";
import type { Attempt, NodeResult, Score, ScorePlugin } from "../api/explain.gen";
import { Hint } from "../ui/Hint";
import { pluginInfo } from "./plugins";
import { Section } from "./Section";
import "./ScoreTable.css";

const measures: [keyof Score, string][] = [
  ["weighted", "weighted"],
  ["normalized", "normalised"],
  ["raw", "raw"],
];

/** With a limit it shows the best few, and leaves out the plugins that gave every node 0. */
export function ScoreTable({ attempt, limit }: { attempt: Attempt; limit?: number }) {
  const [measure, setMeasure] = useState<keyof Score>("weighted");
  const [sortBy, setSortBy] = useState<string>();
  const { scoring } = attempt;
  if (scoring.skipped) {
    return (
      <Section title="Score">
        <p className="muted">{scoring.skipped}</p>
      </Section>
    );
  }
  const scored = attempt.nodes.filter((node) => node.state === "scored");
  const score = (node: NodeResult, plugin: string) => node.scores?.[plugin]?.[measure] ?? 0;
  const rows = scored.slice(0, limit).sort((a, b) => (sortBy ? score(b, sortBy) - score(a, sortBy) : 0));
  const plugins = scoring.plugins.filter(
    ({ plugin }) => !limit || scored.some((node) => node.scores?.[plugin]?.weighted),
  );
  const uniform = scoring.plugins.filter((plugin) => plugin.uniform).map(({ plugin }) => plugin);
  const best = Math.max(1, ...scored.map((node) => node.total ?? 0));
  const switcher = measures.map(([key, label]) => (
    <button key={key} type="button" className="measure" aria-pressed={key === measure} onClick={() => setMeasure(key)}>
      {label}
    </button>
  ));
  return (
    <Section title="Score" aside={switcher}>
      <div className="table-scroll">
        <table className="table scores">
          <thead>
            <tr>
              <th colSpan={2}>Node</th>
              {plugins.map((plugin) => (
                <Heading
                  key={plugin.plugin}
                  plugin={plugin}
                  sorted={sortBy === plugin.plugin}
                  onSort={() => setSortBy(plugin.plugin)}
                />
              ))}
              <th className="number" aria-sort={sortBy ? undefined : "descending"}>
                <button type="button" onClick={() => setSortBy(undefined)}>
                  Total
                </button>
              </th>
            </tr>
          </thead>
          <tbody>
            {rows.map((node) => (
              <tr key={node.name} className={node.chosen ? "winner" : undefined}>
                <th scope="row" className="node-name clip" title={node.name}>
                  {node.name}
                  {node.tied && <span className="tie muted"> tie</span>}
                </th>
                <td className="stacked-cell">
                  <Stack node={node} plugins={plugins} best={best} />
                </td>
                {plugins.map(({ plugin, uniform }) => (
                  <td key={plugin} className={uniform ? "number muted" : "number"}>
                    <span
                      className={
                        !uniform &&
                        scored.every((other) => score(other, plugin) <= score(node, plugin)) &&
                        measure !== "raw"
                          ? "top"
                          : undefined
                      }
                    >
                      {score(node, plugin)}
                    </span>
                  </td>
                ))}
                <td className="number total">{node.total}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="muted">
        {scored.length > rows.length && `The best ${rows.length} are shown; the Scores tab has more. `}
        {measure === "raw" && "Raw scores are on each plugin's own scale, and for some lower is better. "}
        {uniform.length > 0 && `Same on every node: ${uniform.join(", ")}. `}
        {scoring.notApplicable.length > 0 && `Not applicable: ${scoring.notApplicable.join(", ")}.`}
      </p>
    </Section>
  );
}

function Heading({ plugin, sorted, onSort }: { plugin: ScorePlugin; sorted: boolean; onSort: () => void }) {
  const { short, about, colour } = pluginInfo(plugin.plugin);
  return (
    <th className="number" aria-sort={sorted ? "descending" : undefined}>
      <Hint text={about}>
        <button type="button" className="plugin-heading" style={{ borderColor: colour }} onClick={onSort}>
          {short} ×{plugin.weight}
        </button>
      </Hint>
    </th>
  );
}

function Stack({ node, plugins, best }: { node: NodeResult; plugins: ScorePlugin[]; best: number }) {
  return (
    <span className="stacked">
      {plugins.map(({ plugin }) => (
        <span
          key={plugin}
          style={{
            width: `${(100 * (node.scores?.[plugin]?.weighted ?? 0)) / best}%`,
            background: pluginInfo(plugin).colour,
          }}
        />
      ))}
    </span>
  );
}
