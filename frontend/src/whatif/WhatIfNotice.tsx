import { FlaskConical } from "lucide-react";
import { useLastQuestion } from "../api/queries";
import type { Selection, SideName } from "../api/selection";
import { useDispatch } from "../state/AppStateProvider";
import { Segmented } from "../ui/Segmented";
import { summaryOf } from "./answer/summary";
import styles from "./WhatIfNotice.module.css";

/** A notice that the decision shown is from a what-if answer. It shows nothing for a pod of the session. */
export function WhatIfNotice({ selection }: { selection: Selection }) {
  const { pod, whatif } = selection;
  if (whatif !== "audit") return whatif && <Notice pod={pod} whatif={whatif} />;
  return (
    <div className={styles.notice} role="note" aria-label="What-if">
      <FlaskConical size={15} />
      <p>
        <strong>What-if, not the session.</strong> The audit simulated this.
      </p>
    </div>
  );
}

function Notice({ pod, whatif }: { pod: string; whatif: SideName | "grown" }) {
  const dispatch = useDispatch();
  const answer = useLastQuestion().data?.answer;
  const summary = summaryOf(answer);
  const comparison = answer?.compare;
  const side = whatif === "b" ? "b" : "a";
  function subject() {
    if (comparison) return `Under ${comparison[side].config}`;
    if (whatif === "grown") return `${summary?.title}, once the pools have grown`;
    return summary?.grown?.leads && !answer?.check ? `${summary.title}, on today's nodes` : summary?.title;
  }
  return (
    <div className={styles.notice} role="note" aria-label="What-if">
      <FlaskConical size={15} />
      <p>
        <strong>What-if, not the session.</strong> {subject()}
      </p>
      {comparison && (
        <Segmented
          label="Side"
          options={[
            ["a", "A", comparison.a.config],
            ["b", "B", comparison.b.config],
          ]}
          value={side}
          onChange={(whatif) => dispatch({ type: "selectPod", pod, whatif })}
        />
      )}
    </div>
  );
}
