import { useContext, useState } from "react";
import type { Fix, UpgradeObstacle } from "../../api/types.gen";
import { Disclosure } from "../../ui/Disclosure";
import { Emphasised } from "../../ui/Emphasised";
import { formatCount, listSome } from "../../ui/format";
import { Card, Row } from "../../ui/Layout";
import { useShortName } from "../../ui/NodeName";
import { Pager } from "../../ui/Pager";
import { Section } from "../../ui/Section";
import { AnswerFixes } from "./AnswerFixes";
import { AnswerSide } from "./answerSide";
import { PodLink } from "./PodLink";

const pageSize = 8;
const mostPods = 5;

interface Props {
  title: string;
  obstacles: UpgradeObstacle[];
  /** The list in which the obstacles' numbers count. */
  fixes: Fix[];
  stale: boolean;
}

/** Lists the reasons for which an upgrade sticks, each with its fixes. An empty list shows nothing. */
export function UpgradeObstacles({ title, obstacles, fixes, stale }: Props) {
  const [offset, setOffset] = useState(0);
  if (obstacles.length === 0) return null;
  const pager = (
    <Pager things="Reasons" offset={offset} size={pageSize} total={obstacles.length} onChange={setOffset} />
  );
  return (
    <Section title={title} aside={pager}>
      {obstacles.slice(offset, offset + pageSize).map((obstacle) => (
        <ObstacleCard
          key={obstacles.indexOf(obstacle)}
          obstacle={obstacle}
          fixes={obstacle.fixes.flatMap((number) => fixes[number - 1] ?? [])}
          stale={stale}
        />
      ))}
    </Section>
  );
}

function ObstacleCard({ obstacle, fixes, stale }: { obstacle: UpgradeObstacle; fixes: Fix[]; stale: boolean }) {
  const short = useShortName();
  const side = useContext(AnswerSide);
  const { nodes, why, pods } = obstacle;
  const best = fixes.find(({ tested }) => tested) ?? fixes[0];
  return (
    <Card label={obstacle.headline}>
      <strong>
        {nodes.length > 1 && `${formatCount(nodes.length, "node")}: `}
        {listSome(nodes.map(short), nodes.length)}
      </strong>
      <p>
        <Emphasised text={why} />
      </p>
      {pods.length > 0 && (
        <Row>
          {pods.slice(0, mostPods).map(({ pod, tried }) => (
            <PodLink key={pod} pod={pod} side={tried ? side : undefined} />
          ))}
        </Row>
      )}
      {best && (
        <Disclosure
          title={fixes.length > 1 ? `Fixes: ${best.title}, or ${fixes.length - 1} more` : `Fix: ${best.title}`}
        >
          <AnswerFixes fixes={fixes} stale={stale} />
        </Disclosure>
      )}
    </Card>
  );
}
