import { useState } from "react";
import type { Attempt, Decision, Scoring } from "../api/types.gen";
import { PluginList } from "../plugins/PluginName";
import { Button } from "../ui/Button";
import { count, number } from "../ui/format";
import { Pager } from "../ui/Pager";
import { Note, Section } from "../ui/Section";
import { Segmented } from "../ui/Segmented";
import { Duel } from "./Duel";
import { Omitted } from "./Omitted";
import styles from "./Scores.module.css";
import { ScoreTable } from "./ScoreTable";
import { bestFirst, contributing, type Scale, sortNodes } from "./scoring";
import { WhyNot } from "./WhyNot";

const topCount = 5;
const pageSize = 12;

const scales: [Scale, title: string, about: string][] = [
  ["weighted", "Weighted", "The normalised score times the plugin's weight. These add up to the total."],
  ["normalized", "Normalised", "Each plugin's score, brought to between 0 and 100. Bars and totals stay weighted."],
  ["raw", "Raw", "What each plugin first returned; for some, lower is better. Bars and totals stay weighted."],
];

const scoredNodes = (attempt: Attempt) => attempt.nodes.filter((node) => node.state === "scored");

export function TopScores({ attempt, onShowAll }: { attempt: Attempt; onShowAll(): void }) {
  const [scale, setScale] = useState<Scale>("weighted");
  const [order, setOrder] = useState(bestFirst);
  const nodes = scoredNodes(attempt);
  if (nodes.length === 0) return <Skipped scoring={attempt.scoring} />;
  return (
    <Section title="Score" aside={<ScaleSwitch scale={scale} onChange={setScale} />}>
      <ScoreTable
        rows={sortNodes(nodes.slice(0, topCount), order, scale)}
        all={nodes}
        plugins={contributing(attempt.scoring.plugins, nodes)}
        {...{ scale, order }}
        onOrder={setOrder}
      />
      {nodes.length > topCount && (
        <Note>
          These are the best {topCount}.{" "}
          <Button look="link" onClick={onShowAll}>
            Show the rest
          </Button>
        </Note>
      )}
      <Remarks scoring={attempt.scoring} scale={scale} />
    </Section>
  );
}

export function ScoresTab({
  decision,
  attempt,
  nodesOmitted,
}: {
  decision: Decision;
  attempt: Attempt;
  nodesOmitted: number;
}) {
  const [scale, setScale] = useState<Scale>("weighted");
  const [order, setOrder] = useState(bestFirst);
  const [offset, setOffset] = useState(0);
  const nodes = scoredNodes(attempt);
  if (nodes.length === 0) return <Skipped scoring={attempt.scoring} />;
  const scored = attempt.scoring.nodes;
  const title = `${scored > nodes.length ? `Best ${nodes.length} of ` : ""}${count(scored, "node")}`;
  return (
    <>
      <Section title={title} aside={<ScaleSwitch scale={scale} onChange={setScale} />}>
        <ScoreTable
          rows={sortNodes(nodes, order, scale).slice(offset, offset + pageSize)}
          all={nodes}
          plugins={contributing(attempt.scoring.plugins, nodes)}
          {...{ scale, order }}
          onOrder={(next) => {
            setOrder(next);
            setOffset(0);
          }}
        />
        <Pager things="scores" offset={offset} size={pageSize} total={nodes.length} onChange={setOffset} />
        <Remarks scoring={attempt.scoring} scale={scale} />
        <Omitted nodes={nodesOmitted} />
      </Section>
      <Duel attempt={attempt} />
      <WhyNot decision={decision} attempt={attempt} />
    </>
  );
}

function Skipped({ scoring }: { scoring: Scoring }) {
  return (
    <Section title="Score">
      <p className={styles.skipped}>{scoring.skipped || "No node was scored."}</p>
    </Section>
  );
}

function ScaleSwitch({ scale, onChange }: { scale: Scale; onChange(scale: Scale): void }) {
  return <Segmented label="Score scale" options={scales} value={scale} onChange={onChange} small />;
}

function Remarks({ scoring, scale }: { scoring: Scoring; scale: Scale }) {
  const lists: [string, string[]][] = [
    ["Decided by", scoring.decidedBy],
    ["Same on every node", scoring.plugins.filter(({ uniform }) => uniform).map(({ plugin }) => plugin)],
    ["Not applicable to scoring", scoring.notApplicable],
  ];
  return (
    <div className={styles.remarks}>
      {scale !== "weighted" && <Note>{scales.find(([value]) => value === scale)?.[2]}</Note>}
      {scoring.tied > 0 && (
        <Note>
          <strong>{number(scoring.tied)} nodes tie for first place,</strong> so another run may choose differently.
        </Note>
      )}
      {lists.map(
        ([title, names]) =>
          names.length > 0 && (
            <Note key={title}>
              {title}: <PluginList names={names} />
            </Note>
          ),
      )}
    </div>
  );
}
