import type { ReactNode } from "react";
import styles from "./Disclosure.module.css";

/** Details that most people can do without, folded under a title. */
export function Disclosure({ title, open, children }: { title: string; open?: boolean; children: ReactNode }) {
  return (
    <details className={styles.disclosure} open={open}>
      <summary>{title}</summary>
      <div>{children}</div>
    </details>
  );
}
