import type { ReactNode } from "react";
import styles from "./Placeholder.module.css";

interface Props {
  icon: ReactNode;
  title: string;
  children?: ReactNode;
  actions?: ReactNode;
}

/** Fills a space that has nothing to show yet, and says what to do next. */
export function Placeholder({ icon, title, children, actions }: Props) {
  return (
    <div className={styles.placeholder}>
      <div className={styles.icon}>{icon}</div>
      <h2>{title}</h2>
      {children && <p>{children}</p>}
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}
