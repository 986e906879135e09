import * as Tabs from "@radix-ui/react-tabs";
import { X } from "lucide-react";
import { useEffect, useState } from "react";
import { type Selection, usePod } from "../api/queries";
import { Callout } from "../ui/Callout";
import { Attempts } from "./Attempts";
import { FilterGrid } from "./FilterGrid";
import { Overview } from "./Overview";
import { ScoreTable } from "./ScoreTable";
import { StatusBadge } from "./StatusBadge";
import { Verdict } from "./Verdict";
import "./DecisionPanel.css";

const tabs = ["Decision", "Filters", "Scores", "Attempts", "YAML"];

interface Props {
  selected: Selection;
  onSelect: (selection?: Selection) => void;
  askedNode?: string;
  onAsk: (node: string) => void;
}

export function DecisionPanel({ selected, onSelect, askedNode, onAsk }: Props) {
  const { data, error } = usePod(selected);
  const [tab, setTab] = useState("Decision");
  useEffect(() => {
    if (askedNode) setTab("Decision");
  }, [askedNode]);
  if (!data) return <div className="decision-body">{error && <Callout tone="bad">{error.message}</Callout>}</div>;

  const { decision, history } = data;
  const [namespace, name] = decision.pod.split("/");
  const [attempt] = decision.attempts;
  const isPast = attempt !== undefined && attempt.number < history.length;
  const untried = <p className="muted">The scheduler has made no attempt for this pod.</p>;
  const omitted = data.nodesOmitted > 0 && (
    <p className="muted">
      {data.nodesOmitted.toLocaleString("en")} more nodes are not listed. Find one in the cluster and select its badge.
    </p>
  );
  return (
    <Tabs.Root className="decision" value={tab} onValueChange={setTab}>
      <header className="decision-head">
        <div className="row">
          <h2 className="clip" title={name}>
            {name}
          </h2>
          <StatusBadge status={decision.status} />
          <span className="grow" />
          {attempt && (
            <span className="muted attempt-of">
              attempt {attempt.number} of {history.length} · {attempt.milliseconds.toFixed(1)} ms
            </span>
          )}
          <button
            type="button"
            className="muted close"
            aria-label="Close"
            title="Close (Esc)"
            onClick={() => onSelect(undefined)}
          >
            <X size={16} />
          </button>
        </div>
        <p className="muted">
          {[namespace, decision.workload, decision.requests, decision.priority !== 0 && `priority ${decision.priority}`]
            .filter(Boolean)
            .join(" · ")}
        </p>
        <Tabs.List className="tabs">
          {tabs.map((label) => (
            <Tabs.Trigger key={label} value={label}>
              {label}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
      </header>
      <Tabs.Content value={tab} className="decision-body">
        {isPast && (
          <Callout tone="warn">
            <span>
              This is an earlier attempt, explained as things were then.{" "}
              <button type="button" className="link" onClick={() => onSelect({ ...selected, attempt: undefined })}>
                Show the latest
              </button>
            </span>
          </Callout>
        )}
        {tab === "Decision" && <Verdict text={isPast ? attempt.verdict : decision.verdict} attempt={attempt} />}
        {tab === "Decision" && attempt && (
          <Overview attempt={attempt} selected={selected} onSelect={onSelect} askedNode={askedNode} onAsk={onAsk} />
        )}
        {tab === "Filters" && (attempt ? <FilterGrid attempt={attempt} /> : untried)}
        {tab === "Scores" && (attempt ? <ScoreTable attempt={attempt} /> : untried)}
        {(tab === "Filters" || tab === "Scores") && omitted}
        {tab === "Attempts" &&
          (attempt ? (
            <Attempts
              history={history}
              attempt={attempt}
              onPick={(number) => onSelect({ ...selected, attempt: number })}
            />
          ) : (
            untried
          ))}
        {tab === "YAML" && <pre className="code">{data.yaml}</pre>}
      </Tabs.Content>
    </Tabs.Root>
  );
}
