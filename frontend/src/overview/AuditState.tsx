import type { AuditStatus } from "../api/types.gen";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { asSentence, capitalise, formatCountdown, formatNumber } from "../ui/format";
import { Muted } from "../ui/Layout";
import { Spinner } from "../ui/Spinner";
import styles from "./Overview.module.css";
import { useAuditCommand, useStartAudit } from "./useAudit";

/** Shows the audit's progress, or why its results are not whole or not current. Otherwise it shows nothing. */
export function AuditState({ status }: { status: AuditStatus }) {
  const { state, stale, error, doing, done, total, secondsLeft } = status;
  const { mutate } = useAuditCommand();
  const start = useStartAudit();
  const again = (
    <Button look="link" onClick={() => start(status.noAutoscale)}>
      {state === "idle" ? "Run the audit" : "Run again"}
    </Button>
  );
  switch (state) {
    case "idle":
      return <div>{again}</div>;
    case "running":
      return (
        <div className={styles.progress}>
          <Spinner />
          <strong role="status">{capitalise(doing || "starting")}…</strong>
          {total > 0 && <Muted>{`${formatNumber(done)} of ${formatNumber(total)}`}</Muted>}
          {secondsLeft > 0 && <Muted>About {formatCountdown(secondsLeft * 1000)} left</Muted>}
          <progress aria-label="Done so far" value={done} max={Math.max(total, 1)} />
          <Button onClick={() => mutate("cancel")}>Cancel</Button>
        </div>
      );
    case "failed":
      return (
        <Callout tone="bad" action={again}>
          The audit failed. {asSentence(error)}
        </Callout>
      );
    case "cancelled":
      return (
        <Callout tone="accent" action={again}>
          The audit was cancelled, so findings may be missing.{stale && " The cluster has also changed since."}
        </Callout>
      );
    default:
      return (
        stale && (
          <Callout tone="warn" action={again}>
            Out of date: the cluster or its settings have changed since this audit began.
          </Callout>
        )
      );
  }
}
