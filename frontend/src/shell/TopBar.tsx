import { FileCode } from "lucide-react";
import type { Status } from "../api/types.gen";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Hint } from "../ui/Hint";
import styles from "./TopBar.module.css";
import { modifier } from "./useShortcuts";
import { useDispatch, useWorkspace } from "./workspace";

export function TopBar({ status }: { status?: Status }) {
  const dispatch = useDispatch();
  const { editing } = useWorkspace();
  return (
    <header className={styles.bar}>
      <img src="./icon.svg" alt="" width={22} height={22} />
      <h1>Schedlab</h1>
      <div className={styles.session}>{status && <Session name={status.session} />}</div>
      <Button
        look={editing ? "plain" : "primary"}
        title={editing ? "Esc" : `${modifier}E`}
        onClick={() => dispatch({ type: editing ? "closePanel" : "edit" })}
      >
        <FileCode size={15} />
        {editing ? "Hide editor" : "Apply YAML"}
      </Button>
    </header>
  );
}

function Session({ name }: { name: string }) {
  if (name) {
    return (
      <>
        <span className={styles.name}>{name}</span>
        <Badge>Saved</Badge>
      </>
    );
  }
  return (
    <Hint text="This cluster ends when Schedlab does. Start with --session NAME to keep one.">
      <button type="button" className={styles.unsaved}>
        Not saved
      </button>
    </Hint>
  );
}
