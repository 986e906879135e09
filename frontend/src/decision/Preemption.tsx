import type { Preemption as Data } from "../api/explain.gen";
import { type Select, selectionOf } from "../api/queries";
import { Badge } from "../ui/Badge";
import { Section } from "./Section";

const maxCandidates = 5;

export function Preemption({ preemption, onSelect }: { preemption: Data; onSelect: Select }) {
  const workable = preemption.candidates.filter((candidate) => candidate.victims.length > 0).slice(0, maxCandidates);
  return (
    <Section title="Preemption">
      <p>{preemption.summary}</p>
      {workable.length > 0 && (
        <table className="table prose">
          <thead>
            <tr>
              <th>Candidate node</th>
              <th>Victims</th>
            </tr>
          </thead>
          <tbody>
            {workable.map(({ node, victims }) => (
              <tr key={node} className={node === preemption.node ? "winner" : undefined}>
                <td>
                  {node} {node === preemption.node && <Badge tone="good">Nominated</Badge>}
                </td>
                <td>
                  {victims.map((victim) => (
                    <div key={victim.pod}>
                      <button type="button" className="link" onClick={() => onSelect(selectionOf(victim.pod))}>
                        {victim.pod}
                      </button>{" "}
                      <span className="muted">priority {victim.priority}</span>{" "}
                      {victim.budgets && <Badge tone="warn">Breaks budget {victim.budgets.join(", ")}</Badge>}
                    </div>
                  ))}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Section>
  );
}
