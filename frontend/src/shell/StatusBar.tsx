import { useEffect, useState } from "react";
import type { Status } from "../api/view.gen";
import { Hint } from "../ui/Hint";
import { count } from "../ui/words";
import { LogsDialog } from "./LogsDialog";
import "./StatusBar.css";

const phases = { starting: "Sandbox starting", ready: "Sandbox ready", failed: "Sandbox stopped" };

export function StatusBar({ status, connected }: { status?: Status; connected: boolean }) {
  const phase = connected ? (status?.phase ?? "starting") : "failed";
  return (
    <footer className="status-bar row muted">
      <span className={`phase phase-${phase}`}>{phases[phase]}</span>
      {status && (
        <>
          <span>Kubernetes {status.kubernetesVersion}</span>
          <span>{count(status.attempts, "attempt")} recorded</span>
          {phase !== "failed" && <span className="clip">{status.busy ? `${status.busy}…` : "Settled"}</span>}
          {status.timers.length > 0 && (
            <Hint text={status.timers.join("\n")}>
              <button type="button" className="timers">
                {count(status.timers.length, "timer")} running
              </button>
            </Hint>
          )}
        </>
      )}
      <span className="grow" />
      <LogsDialog />
      {phase === "ready" && status && <CopyCommand command={status.kubectl} />}
    </footer>
  );
}

function CopyCommand({ command }: { command: string }) {
  const [outcome, setOutcome] = useState<string>();
  useEffect(() => {
    const timer = outcome ? setTimeout(() => setOutcome(undefined), 2000) : undefined;
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = () =>
    navigator.clipboard.writeText(command).then(
      () => setOutcome("Copied"),
      () => setOutcome("Could not copy"),
    );
  return (
    <Hint text={command}>
      <button type="button" className="link" onClick={copy}>
        {outcome ?? "Copy kubectl command"}
      </button>
    </Hint>
  );
}
