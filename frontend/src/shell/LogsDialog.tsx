import * as Dialog from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useLogs } from "../api/queries";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { CopyButton } from "../ui/CopyButton";
import { Verbatim } from "../ui/Section";
import { Tabs } from "../ui/Tabs";
import styles from "./LogsDialog.module.css";

export function LogsDialog({ trigger }: { trigger: ReactElement }) {
  return (
    <Dialog.Root>
      <Dialog.Trigger asChild>{trigger}</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className={styles.scrim} />
        <Dialog.Content className={styles.dialog} aria-describedby={undefined}>
          <Logs />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function Logs() {
  const { data: logs, error } = useLogs();
  const [component, setComponent] = useState<string>();
  const shown = logs?.find((log) => log.component === component) ?? logs?.[0];
  const tail = shown && (
    <div className={styles.tail}>
      <Verbatim>{shown.text || "Nothing logged."}</Verbatim>
    </div>
  );
  return (
    <>
      <header className={styles.header}>
        <Dialog.Title>Logs</Dialog.Title>
        {shown?.text && <CopyButton text={shown.text}>Copy</CopyButton>}
        <Dialog.Close asChild>
          <Button look="quiet" aria-label="Close">
            <X size={16} />
          </Button>
        </Dialog.Close>
      </header>
      {logs && shown ? (
        <Tabs
          label="Components"
          tabs={Object.fromEntries(logs.map((log) => [log.component, tail]))}
          value={shown.component}
          onChange={setComponent}
        />
      ) : (
        <div className={styles.message}>
          {error && <Callout tone="bad">{error.message}</Callout>}
          {logs && "No component has started yet."}
        </div>
      )}
    </>
  );
}
