import { X } from "lucide-react";
import { useState } from "react";
import type { Status } from "../api/view.gen";
import { Callout } from "../ui/Callout";

export function Notices({ status, connected }: { status?: Status; connected: boolean }) {
  const [dismissed, setDismissed] = useState(0);
  const notices = status?.notices.slice(dismissed) ?? [];
  return (
    <>
      {!connected && (
        <Callout tone="bad">Schedlab is not answering. What is shown here is the last that it sent.</Callout>
      )}
      {status?.phase === "failed" && (
        <Callout tone="bad">
          <strong>The sandbox is not running</strong>
          <pre>{status.error}</pre>
          <span>Decisions made so far can still be read. Start Schedlab again to apply anything more.</span>
        </Callout>
      )}
      {notices.length > 0 && (
        <Callout tone="warn">
          <div className="row">
            <span className="grow">{notices.join("\n")}</span>
            <button type="button" aria-label="Dismiss" onClick={() => setDismissed(dismissed + notices.length)}>
              <X size={15} />
            </button>
          </div>
        </Callout>
      )}
    </>
  );
}
