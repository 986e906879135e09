import type { Attempt } from "../api/types.gen";
import { emphasise } from "./emphasis";
import styles from "./Verdict.module.css";

export function Emphasised({ text, names = [] }: { text: string; names?: string[] }) {
  return emphasise(text, names).map((span) => (span.strong ? <strong key={span.at}>{span.text}</strong> : span.text));
}

export function Verdict({ text, attempt }: { text: string; attempt?: Attempt }) {
  const names = attempt && [attempt.node, attempt.preemption?.node ?? "", ...attempt.scoring.decidedBy];
  return (
    <p className={styles.verdict} role="status" aria-label="Verdict">
      <Emphasised text={text} names={names} />
    </p>
  );
}
