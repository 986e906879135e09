import { useEffect, useRef } from "react";
import type { Attempt } from "../api/explain.gen";
import { type Selection, useWhyNot } from "../api/queries";
import { NodeBadge } from "./NodeBadge";
import { PluginName } from "./PluginName";
import { Section } from "./Section";
import "./WhyNot.css";

interface Props {
  attempt: Attempt;
  selected: Selection;
  askedNode?: string;
  onAsk: (node: string) => void;
}

export function WhyNot({ attempt, selected, askedNode, onAsk }: Props) {
  const others = attempt.nodes.filter((node) => !node.chosen).map((node) => node.name);
  const node = askedNode ?? others[0];
  if (!node) return null;
  return (
    <Section title="Why not…">
      <Answer
        selected={selected}
        node={node}
        choices={[...new Set([...others, node])]}
        asked={askedNode}
        onAsk={onAsk}
      />
    </Section>
  );
}

interface AnswerProps {
  selected: Selection;
  node: string;
  choices: string[];
  asked?: string;
  onAsk: (node: string) => void;
}

function Answer({ selected, node, choices, asked, onAsk }: AnswerProps) {
  const { data, error } = useWhyNot(selected, node);
  const box = useRef<HTMLDivElement>(null);
  const answered = data !== undefined;
  useEffect(() => {
    if (asked && answered) box.current?.scrollIntoView({ block: "nearest" });
  }, [asked, answered]);
  return (
    <div ref={box} className="why-not card stack">
      <div className="row">
        <select className="control" aria-label="Node" value={node} onChange={(event) => onAsk(event.target.value)}>
          {choices.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        {data &&
          (data.node.plugin ? <PluginName name={data.node.plugin} tone="bad" /> : <NodeBadge result={data.node} />)}
      </div>
      <p>{data?.answer ?? error?.message}</p>
    </div>
  );
}
