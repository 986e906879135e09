import { useEffect } from "react";
import { post } from "../api/client";
import { refetchView } from "../api/queryClient";
import { useStatus } from "../api/status";
import { useToastMutation } from "../state/useToastMutation";

/** Returns the mutation that cancels or keeps the audit. "visit" starts one if one is due. */
export function useAuditCommand() {
  return useToastMutation(async (command: "visit" | "cancel" | "keep") => {
    await post(["audit", command], "");
    await Promise.all([refetchView(["audit", "progress"]), command === "keep" && refetchView(["findings"])]);
  });
}

/** Returns a function that starts an audit. Its argument says whether that is only of today's nodes. */
export function useStartAudit() {
  return useToastMutation(async (noAutoscale: boolean) => {
    await post(["audit", "start"], "", { noAutoscale: String(noAutoscale) });
    await refetchView(["audit", "progress"]);
  }).mutate;
}

/**
 * Tells the backend of a visit to the page, and of another session or import that arrives during it. A change of the
 * cluster is no visit, so a session that keeps changing is not audited again and again.
 */
export function useAuditOnVisit() {
  const { mutate } = useAuditCommand();
  const status = useStatus();
  const cluster = status && `${status.session} ${status.origin?.taken}`;
  useEffect(() => {
    if (cluster) mutate("visit");
  }, [cluster, mutate]);
}
