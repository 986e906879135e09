import { ApiError } from "../api/client";
import type { Problem } from "../api/manifest.gen";
import type { Applied } from "../api/view.gen";
import { Callout } from "../ui/Callout";

const maxListed = 50;

interface Props {
  applied?: Applied;
  error: Error | null;
  onShowLine: (line: number) => void;
}

export function ApplyOutcome({ applied, error, onShowLine }: Props) {
  if (error) {
    const problems =
      error instanceof ApiError && error.problems.length > 0 ? error.problems : [{ message: error.message }];
    return (
      <Callout tone="bad">
        <Problems problems={problems} onShowLine={onShowLine} />
      </Callout>
    );
  }
  if (!applied) return null;
  const changed = applied.changes.filter((change) => change.verb !== "unchanged");
  const lines = changed
    .slice(0, maxListed)
    .map(({ verb, kind, name, note }) => `${kind} ${name} ${verb}${note ? `: ${note}` : ""}`);
  if (changed.length > maxListed) lines.push(`and ${changed.length - maxListed} more`);
  if (applied.changes.length > changed.length) lines.push(`${applied.changes.length - changed.length} unchanged`);
  return (
    <>
      {applied.warnings.length > 0 && (
        <Callout tone="warn">
          <Problems problems={applied.warnings} onShowLine={onShowLine} />
        </Callout>
      )}
      {lines.length > 0 && <Callout tone="good">{lines.join("\n")}</Callout>}
    </>
  );
}

function Problems({ problems, onShowLine }: { problems: Problem[]; onShowLine: (line: number) => void }) {
  return (
    <ul className="stack">
      {problems.slice(0, maxListed).map(({ line, message }) => (
        <li key={`${line}:${message}`}>
          {line && (
            <button type="button" className="link" onClick={() => onShowLine(line)}>
              Line {line}:
            </button>
          )}{" "}
          {message}
        </li>
      ))}
    </ul>
  );
}
