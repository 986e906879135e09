import type { Attempt, AttemptSummary } from "../api/explain.gen";
import { Badge, type Tone } from "../ui/Badge";
import { Section } from "./Section";

const outcomes: Record<string, [Tone, string]> = {
  bound: ["good", "Bound"],
  unschedulable: ["bad", "No node fits"],
  preempting: ["warn", "Preempts"],
  noNodes: ["bad", "No nodes"],
  refused: ["bad", "Binding refused"],
  error: ["bad", "Error"],
};

const clock = (time: string) => new Date(time).toLocaleString(undefined, { dateStyle: "short", timeStyle: "medium" });

interface Props {
  history: AttemptSummary[];
  attempt: Attempt;
  onPick: (number: number) => void;
}

export function Attempts({ history, attempt, onPick }: Props) {
  return (
    <>
      <Section title="History">
        <table className="table">
          <tbody>
            {history.map(({ number, outcome, time, lastTime, repeats }) => {
              const [tone, label] = outcomes[outcome] ?? ["plain", outcome];
              return (
                <tr key={number}>
                  <td>
                    {number === attempt.number ? (
                      <strong>Attempt {number}</strong>
                    ) : (
                      <button type="button" className="link" onClick={() => onPick(number)}>
                        Attempt {number}
                      </button>
                    )}
                  </td>
                  <td>
                    <Badge tone={tone}>{label}</Badge>
                  </td>
                  <td className="muted">
                    {clock(time)}
                    {repeats > 1 && `, ${repeats} times until ${clock(lastTime)}`}
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </Section>
      <Section
        title={`Attempt ${attempt.number}`}
        aside={
          <span className="muted">
            profile {attempt.profile} · configuration {attempt.config}
          </span>
        }
      >
        <p>{attempt.verdict}</p>
        {attempt.message && <p className="code muted">{attempt.message}</p>}
        <table className="table prose">
          <tbody>
            {attempt.steps.map((step) => (
              <tr key={`${step.point}:${step.plugins}:${step.milliseconds}`}>
                <td>{step.point}</td>
                <td className="muted">{step.message ?? (step.plugins.join(", ") || "no plugin had anything to do")}</td>
                <td>
                  <Badge tone={step.result === "Success" ? "good" : "bad"}>
                    {step.result.replace("AndUnresolvable", "")}
                  </Badge>
                </td>
                <td className="number">{step.milliseconds.toFixed(2)} ms</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Section>
    </>
  );
}
