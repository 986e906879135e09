import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui/Button";
import styles from "./PanelHeader.module.css";
import { useDispatch } from "./workspace";

interface Props {
  title: string;
  badge?: ReactNode;
  aside?: ReactNode;
  /** The line under the title. */
  children?: ReactNode;
}

export function PanelHeader({ title, badge, aside, children }: Props) {
  const dispatch = useDispatch();
  return (
    <header className={styles.header}>
      <div className={styles.row}>
        <h2 title={title}>{title}</h2>
        {badge}
        <div className={styles.aside}>{aside}</div>
        <Button look="quiet" aria-label="Close" title="Esc" onClick={() => dispatch({ type: "closePanel" })}>
          <X size={16} />
        </Button>
      </div>
      <p className={styles.detail}>{children}</p>
    </header>
  );
}

/** What scrolls under the header of a panel that has no tabs. */
export function PanelBody({ children }: { children: ReactNode }) {
  return <div className={styles.body}>{children}</div>;
}
