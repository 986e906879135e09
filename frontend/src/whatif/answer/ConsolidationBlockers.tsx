import { useState } from "react";
import type { ConsolidationBlocker, Fix } from "../../api/types.gen";
import { Badge } from "../../ui/Badge";
import { Emphasised } from "../../ui/Emphasised";
import { formatCount, listSome } from "../../ui/format";
import { Card, Muted, Row, Spacer } from "../../ui/Layout";
import { useShortName } from "../../ui/NodeName";
import { Pager } from "../../ui/Pager";
import { Note, Section } from "../../ui/Section";
import styles from "./Answer.module.css";
import { AnswerFixes } from "./AnswerFixes";
import { nodeCostText } from "./wording";

const pageSize = 12;
const mostNodes = 6;

interface Props {
  blockers: ConsolidationBlocker[];
  omitted?: number;
  /** The list in which the blockers' numbers count. */
  fixes: Fix[];
  stale: boolean;
}

/** Lists the reasons for which nodes are not consolidated, each with its tested fix. An empty list shows nothing. */
export function ConsolidationBlockers({ blockers, omitted = 0, fixes, stale }: Props) {
  const [offset, setOffset] = useState(0);
  if (blockers.length === 0) return null;
  const pager = <Pager things="Reasons" offset={offset} size={pageSize} total={blockers.length} onChange={setOffset} />;
  return (
    <Section title="Why nodes stay, largest saving first" aside={pager}>
      {blockers.slice(offset, offset + pageSize).map((blocker) => (
        <BlockerCard key={blocker.nodes[0]} blocker={blocker} fix={fixes[blocker.fix - 1]} stale={stale} />
      ))}
      {omitted > 0 && <Note>The list leaves out {formatCount(omitted, "more reason")}.</Note>}
    </Section>
  );
}

function BlockerCard({ blocker, fix, stale }: { blocker: ConsolidationBlocker; fix?: Fix; stale: boolean }) {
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
      {fix && (
        <div className={styles.fix}>
          <AnswerFixes fixes={[fix]} stale={stale} />
        </div>
      )}
    </Card>
  );
}
