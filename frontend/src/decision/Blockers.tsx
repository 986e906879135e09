import type { Blocker } from "../api/explain.gen";
import { count } from "../ui/words";
import { PluginName } from "./PluginName";
import { Section } from "./Section";

const maxNamed = 3;

export function Blockers({ blockers }: { blockers: Blocker[] }) {
  if (blockers.length === 0) return null;
  return (
    <Section title="Every blocker">
      <table className="table prose">
        <thead>
          <tr>
            <th>Nodes</th>
            <th>Rejected by</th>
            <th>Would also fail</th>
          </tr>
        </thead>
        <tbody>
          {blockers.map((blocker) => (
            <tr key={blocker.nodes[0]}>
              <td title={blocker.nodes.join(", ")}>
                {blocker.count > maxNamed
                  ? count(blocker.count, "node")
                  : blocker.nodes.map((node) => (
                      <div key={node} className="node-name clip">
                        {node}
                      </div>
                    ))}
              </td>
              <td>
                <PluginName name={blocker.plugin} tone="bad" />
                <div>{blocker.summary}</div>
              </td>
              <td>
                {blocker.alsoFails.length === 0 && <span className="muted">nothing</span>}
                {blocker.alsoFails.map((also) => (
                  <div key={also.plugin + also.summary}>
                    <PluginName name={also.plugin} tone="warn" />
                    <div>
                      {also.summary}
                      {also.count < blocker.count && <span className="muted"> (on {also.count})</span>}
                    </div>
                  </div>
                ))}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
