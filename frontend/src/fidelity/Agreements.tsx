import type { PodAgreement } from "../api/types.gen";
import { useDispatch, useWorkspace } from "../shell/workspace";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Card, Muted, Row } from "../ui/Layout";
import styles from "./Fidelity.module.css";
import { agreementLabels } from "./labels";

export function Agreements({ pods }: { pods: PodAgreement[] }) {
  return (
    <Card>
      <ul className={styles.pods} aria-label="Agreement">
        {pods.map((pod) => (
          <Line key={pod.uid} pod={pod} />
        ))}
      </ul>
    </Card>
  );
}

function Line({ pod: { namespace, name, uid, result, source, ours, why } }: { pod: PodAgreement }) {
  const dispatch = useDispatch();
  const selected = useWorkspace().selection?.uid === uid;
  const { text, tone } = agreementLabels[result];
  const said = source === ours ? { Both: source } : { Source: source, Schedlab: ours };
  return (
    <li data-selected={selected || undefined}>
      <Row>
        <span className={styles.result}>
          <Badge tone={tone}>{text}</Badge>
        </span>
        <Button
          look="link"
          onClick={() => dispatch({ type: "select", pod: `${namespace}/${name}`, uid, tab: "Decision" })}
        >
          {name}
        </Button>
        <Muted>{namespace}</Muted>
      </Row>
      <dl className={styles.facts}>
        {Object.entries(said).map(
          ([who, words]) =>
            words && (
              <div key={who}>
                <dt>{who}</dt>
                <dd>
                  <code>{words}</code>
                </dd>
              </div>
            ),
        )}
        {why && (
          <div>
            <dt>Why</dt>
            <dd>{why}</dd>
          </div>
        )}
      </dl>
    </li>
  );
}
