import type { Attempt, JoinedHeadline } from "../api/types.gen";
import { Emphasised } from "../ui/Emphasised";
import { WithShortNames } from "../ui/NodeName";
import styles from "./Verdict.module.css";

interface Props {
  text: string;
  /** The start of the text that says it all in one line. Without it, the text is one paragraph. */
  headline?: string;
  /** The headline with what the pod's autoscaler would do, which takes the place of the other. */
  joined?: JoinedHeadline;
  attempt?: Attempt;
}

/** Says what became of a pod: the headline, and then the rest with the names of nodes and plugins in bold. */
export function Verdict({ text, headline: opening = "", joined, attempt }: Props) {
  const names = attempt && [attempt.node, attempt.preemption?.node ?? "", ...attempt.scoring.decidedBy];
  const details = text.startsWith(opening) ? text.slice(opening.length) : ` ${text}`;
  const { headline, rest: displaced } = joined ?? { headline: opening, rest: "" };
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
