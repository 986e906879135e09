import type { Attempt } from "../api/explain.gen";
import type { Select, Selection } from "../api/queries";
import { Blockers } from "./Blockers";
import { Funnel, SpreadCounts } from "./Funnel";
import { Preemption } from "./Preemption";
import { ScoreTable } from "./ScoreTable";
import { WhyNot } from "./WhyNot";

const topScores = 5;

interface Props {
  attempt: Attempt;
  selected: Selection;
  onSelect: Select;
  askedNode?: string;
  onAsk: (node: string) => void;
}

/** What follows the verdict: the funnel, then the scores or the blockers, then the question about one node. */
export function Overview({ attempt, selected, onSelect, askedNode, onAsk }: Props) {
  if (attempt.nodeCount === 0) return null;
  return (
    <>
      <Funnel attempt={attempt} />
      {attempt.node ? <ScoreTable attempt={attempt} limit={topScores} /> : <Blockers blockers={attempt.blockers} />}
      {attempt.spreads.map((spread) => (
        <SpreadCounts key={spread.topologyKey} spread={spread} />
      ))}
      {attempt.preemption && <Preemption preemption={attempt.preemption} onSelect={onSelect} />}
      <WhyNot attempt={attempt} selected={selected} askedNode={askedNode} onAsk={onAsk} />
    </>
  );
}
