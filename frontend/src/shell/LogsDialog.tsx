import * as Dialog from "@radix-ui/react-dialog";
import { useState } from "react";
import { useLogs } from "../api/queries";
import "./LogsDialog.css";

export function LogsDialog() {
  return (
    <Dialog.Root>
      <Dialog.Trigger className="link">Logs</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" />
        <Dialog.Content className="logs card stack" aria-describedby={undefined}>
          <Logs />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function Logs() {
  const logs = useLogs().data ?? [];
  const [component, setComponent] = useState("scheduler");
  return (
    <>
      <div className="row">
        <Dialog.Title className="grow">Logs</Dialog.Title>
        <select
          className="control"
          aria-label="Component"
          value={component}
          onChange={(event) => setComponent(event.target.value)}
        >
          {logs.map((log) => (
            <option key={log.component}>{log.component}</option>
          ))}
        </select>
        <Dialog.Close className="control">Close</Dialog.Close>
      </div>
      <pre className="code grow">{logs.find((log) => log.component === component)?.text || "Nothing logged."}</pre>
    </>
  );
}
