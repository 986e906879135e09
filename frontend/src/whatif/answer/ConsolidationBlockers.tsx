import { useState } from "react";
import type { BlockedNode, ConsolidateResult, ConsolidationBlocker, Fix } from "../../api/types.gen";
import { Badge } from "../../ui/Badge";
import { Emphasised } from "../../ui/Emphasised";
import { formatCount, listSome } from "../../ui/format";
import { Card, Muted, Row, Spacer } from "../../ui/Layout";
import { useShortName } from "../../ui/NodeName";
import { Pager } from "../../ui/Pager";
import { Note, Section } from "../../ui/Section";
import styles from "./Answer.module.css";
import { AnswerFixes } from "./AnswerFixes";
import { FoldedReasons } from "./FoldedReasons";
import type { ResultProps } from "./resultProps";
import { nodeCostText } from "./wording";

const pageSize = 12;
const mostNodes = 6;

type Props = ResultProps<ConsolidateResult> & { stale: boolean };

/** Lists the reasons for which nodes are not consolidated, each with its tested fix. An empty list shows nothing. */
export function ConsolidationBlockers({ result: { blockers, blocked, fixes }, omitted, stale }: Props) {
  const [offset, setOffset] = useState(0);
  if (blockers.length === 0) return null;
  const pager = <Pager things="Reasons" offset={offset} size={pageSize} total={blockers.length} onChange={setOffset} />;
  return (
    <Section title="Why nodes stay, largest saving first" aside={pager}>
      {blockers.slice(offset, offset + pageSize).map((blocker) => (
        <BlockerCard
          key={blocker.nodes[0]}
          blocker={blocker}
          blocked={blocked.filter(({ node }) => blocker.nodes.includes(node))}
          fix={fixes[blocker.fix - 1]}
          stale={stale}
        />
      ))}
      {omitted.blockers ? <Note>The list leaves out {formatCount(omitted.blockers, "more reason")}.</Note> : null}
    </Section>
  );
}

interface CardProps {
  blocker: ConsolidationBlocker;
  /** The blocker's nodes, each with a reason of its own. */
  blocked: BlockedNode[];
  fix?: Fix;
  stale: boolean;
}

function BlockerCard({ blocker, blocked, fix, stale }: CardProps) {
  const short = useShortName();
  const { nodes, why, holds, tried } = blocker;
  const names = listSome(nodes.map(short), nodes.length, mostNodes);
  return (
    <Card label={names}>
      <Row>
        <strong title={nodes.join("\n")}>{names}</strong>
        <Muted>{nodeCostText(blocker)}</Muted>
        <Spacer />
        {holds?.hourly ? <Badge tone="good">The fix saves {holds.amount}</Badge> : null}
      </Row>
      <p>
        <Emphasised text={why} /> {tried && <Muted>{tried}</Muted>}
      </p>
      {(nodes.length > mostNodes || blocked.some((node) => node.why !== why)) && (
        <FoldedReasons title="Node by node" reasons={blocked.map(({ node, why }) => [short(node), why])} />
      )}
      {fix && (
        <div className={styles.fix}>
          <AnswerFixes fixes={[fix]} stale={stale} />
        </div>
      )}
    </Card>
  );
}
