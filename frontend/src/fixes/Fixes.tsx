import { useState } from "react";
import { useApplyStep } from "../actions/useApplyStep";
import { TodaysNodesSwitch } from "../pools/TodaysNodesSwitch";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { asSentence } from "../ui/format";
import { Muted, Row } from "../ui/Layout";
import { Note, Section } from "../ui/Section";
import { Spinner } from "../ui/Spinner";
import { fixesBeneathHeadline } from "./autoscaler";
import { FixCard } from "./FixCard";
import { useFixes } from "./useFixes";

/** Lists what would get a waiting pod a node, lowest risk first: fixes that the engine has tested, and advice. */
export function Fixes({ pod, uid, onApply }: { pod: string; uid: string; onApply(): void }) {
  const [noAutoscale, setNoAutoscale] = useState(false);
  const { result, error, testing, outdated, cancelled, cancel, retry } = useFixes(pod, uid, noAutoscale);
  const { apply, applying } = useApplyStep();
  const again = (
    <Button look="link" onClick={retry}>
      Test again
    </Button>
  );
  function status() {
    if (testing) {
      return (
        <Row>
          <Spinner size={12} />
          <span role="status">
            <Muted>{result ? "Testing again…" : "Testing…"}</Muted>
          </span>
          <Button look="link" onClick={cancel}>
            Cancel
          </Button>
        </Row>
      );
    }
    const needsTesting = cancelled || (outdated && result);
    if (!needsTesting) return null;
    return (
      <Row>
        <Muted>{cancelled ? "Cancelled" : "The cluster has changed"}</Muted>
        {again}
      </Row>
    );
  }
  return (
    <Section title="Fixes, lowest risk first" aside={status()}>
      {(result?.autoscaler || noAutoscale) && <TodaysNodesSwitch on={noAutoscale} onChange={setNoAutoscale} />}
      {testing && !result && <Note>Each candidate is tried on the real scheduler, in memory.</Note>}
      {error && !testing && (
        <Callout tone="bad" action={again}>
          {asSentence(error)}
        </Callout>
      )}
      {result?.fixes.length === 0 && <p>{result.headline}</p>}
      {result &&
        fixesBeneathHeadline(result).map((fix, i) => (
          <FixCard
            key={fix.title}
            fix={fix}
            first={i === 0}
            outdated={outdated}
            applying={applying}
            onApply={(manifest) => apply(manifest, { onSend: onApply })}
          />
        ))}
      {result?.notes.map((note) => (
        <Note key={note}>{note}</Note>
      ))}
    </Section>
  );
}
