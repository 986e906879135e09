import { ScrollText, Timer } from "lucide-react";
import type { Phase } from "../api/types.gen";
import type { LiveStatus } from "../api/useLiveStatus";
import { Button } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { capitalise, count } from "../ui/format";
import { Hint } from "../ui/Hint";
import { Spinner } from "../ui/Spinner";
import { LogsDialog } from "./LogsDialog";
import styles from "./StatusBar.module.css";

const phases: Record<Phase | "lost", string> = {
  starting: "Sandbox starting",
  ready: "Sandbox ready",
  failed: "Sandbox failed",
  lost: "Disconnected",
};

export function StatusBar({ status, lost }: LiveStatus) {
  const phase = lost ? "lost" : (status?.phase ?? "starting");
  const alive = phase === "starting" || phase === "ready";
  const logs = (
    <Button look="quiet">
      <ScrollText size={13} />
      Logs
    </Button>
  );
  return (
    <footer className={styles.bar}>
      <span className={styles.phase} data-phase={phase} role="status">
        {phases[phase]}
      </span>
      {status && (
        <>
          {status.kubernetesVersion && <span>Kubernetes {status.kubernetesVersion}</span>}
          <span>{count(status.attempts, "attempt")} recorded</span>
          {alive && status.busy && (
            <span className={styles.activity}>
              <Spinner size={12} />
              <span>{capitalise(status.busy)}</span>
            </span>
          )}
          {phase === "ready" && !status.busy && <span>Settled</span>}
          {alive && status.timers.length > 0 && (
            <Hint text={status.timers.join("\n")}>
              <button type="button" className={styles.activity}>
                <Timer size={13} />
                <span>{status.timers.length === 1 ? status.timers[0] : count(status.timers.length, "timer")}</span>
              </button>
            </Hint>
          )}
        </>
      )}
      <div className={styles.actions}>
        <LogsDialog trigger={logs} />
        {phase === "ready" && status?.kubectl && <CopyButton text={status.kubectl}>Copy kubectl command</CopyButton>}
      </div>
    </footer>
  );
}
