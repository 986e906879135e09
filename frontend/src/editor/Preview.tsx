import type { Applied } from "../api/types.gen";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { Dialog, DialogForm } from "../ui/Dialog";
import { Diff } from "../ui/Diff";
import { count } from "../ui/format";
import { Muted } from "../ui/Layout";
import { Note } from "../ui/Section";
import { notable, tally } from "./changes";
import styles from "./Preview.module.css";

const mostChanges = 200;

interface Props {
  preview: Applied;
  onApply(): void;
  onClose(): void;
}

export function Preview({ preview: { changes, warnings }, onApply, onClose }: Props) {
  const actions = (
    <>
      <Button onClick={onClose}>Keep editing</Button>
      <Button look="primary" type="submit">
        Apply
      </Button>
    </>
  );
  return (
    <Dialog title={`If you apply this: ${tally(changes)}`} shape="sheet" onClose={onClose}>
      <DialogForm actions={actions} onSubmit={onApply}>
        <Note>From the API server's dry run. Nothing has been changed yet.</Note>
        {warnings.length > 0 && <Callout tone="warn">{warnings.map(({ message }) => message).join("\n")}</Callout>}
        {notable(changes, mostChanges).map(({ verb, kind, namespace, name, note, diff }, position) => (
          <details key={position} className={styles.change} open={verb !== "created" || changes.length <= 3}>
            <summary>
              <strong>
                {kind} {namespace && `${namespace}/`}
                {name}
              </strong>{" "}
              <Muted>{[verb, note].filter(Boolean).join(": ")}</Muted>
            </summary>
            {diff && <Diff text={diff} />}
          </details>
        ))}
        {changes.length > mostChanges && <Note>And {count(changes.length - mostChanges, "more object")}.</Note>}
      </DialogForm>
    </Dialog>
  );
}
