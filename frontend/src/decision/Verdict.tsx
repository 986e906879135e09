import type { Attempt, Cause } from "../api/types.gen";
import { withAutoscaler } from "../fixes/autoscaler";
import { Emphasised } from "../ui/Emphasised";
import { WithShortNames } from "../ui/NodeName";
import styles from "./Verdict.module.css";

interface Props {
  text: string;
  /** The start of the text that says it all in one line. Without it, the text is one paragraph. */
  headline?: string;
  /** Why the pod is Pending, and the sentence on what its autoscaler would do, which joins the headline. */
  cause?: Cause;
  autoscaler?: string;
  attempt?: Attempt;
}

/** Says what became of a pod: the headline, and then the rest with the names of nodes and plugins in bold. */
export function Verdict({ text, headline: opening = "", cause, autoscaler, attempt }: Props) {
  const names = attempt && [attempt.node, attempt.preemption?.node ?? "", ...attempt.scoring.decidedBy];
  const details = text.startsWith(opening) ? text.slice(opening.length) : ` ${text}`;
  const { headline, rest: displaced } = withAutoscaler(opening, cause, autoscaler);
  const rest = (displaced + details).trim();
  return (
    <div className={styles.verdict} role="status" aria-label="Verdict">
      {headline && (
        <p className={styles.headline}>
          <WithShortNames text={headline} />{" "}
        </p>
      )}
      {rest && (
        <p>
          <Emphasised text={rest} names={names} />
        </p>
      )}
    </div>
  );
}
