import { useState } from "react";
import type { LiveStatus } from "../api/useLiveStatus";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { Verbatim } from "../ui/Section";
import { LogsDialog } from "./LogsDialog";

/** What is wrong with the session as a whole, above whichever page is open. */
export function Banners({ status, lost }: LiveStatus) {
  const [dismissed, setDismissed] = useState<string[]>([]);
  const notices = status?.notices.filter((notice) => !dismissed.includes(notice)) ?? [];
  const dismiss = (
    <Button look="link" onClick={() => setDismissed([...dismissed, ...notices])}>
      Dismiss
    </Button>
  );
  return (
    <>
      {lost && (
        <Callout tone="bad">
          <strong>Schedlab is not answering.</strong> What you see may be out of date. If <code>schedlab serve</code>{" "}
          has stopped, start it again and open the address that it prints.
        </Callout>
      )}
      {status?.phase === "failed" && <Failure error={status.error} />}
      {notices.length > 0 && (
        <Callout tone="warn" action={dismiss}>
          {notices.join("\n")}
        </Callout>
      )}
    </>
  );
}

function Failure({ error }: { error: string }) {
  const logs = <LogsDialog trigger={<Button look="link">Show logs</Button>} />;
  return (
    <Callout tone="bad" action={logs}>
      <p style={{ marginBottom: 8 }}>
        <strong>The sandbox has stopped.</strong> Nothing can be applied until you start Schedlab again.
      </p>
      <Verbatim>{error}</Verbatim>
    </Callout>
  );
}
