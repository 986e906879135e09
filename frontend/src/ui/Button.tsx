import type { ComponentProps } from "react";
import styles from "./Button.module.css";
import { Spinner } from "./Spinner";

interface Props extends ComponentProps<"button"> {
  look?: "plain" | "primary" | "danger" | "quiet" | "link" | "invite";
  /** What it started is under way: it shows a spinner and cannot be pressed, but unlike `disabled` keeps the focus. */
  busy?: boolean;
}

export function Button({ look = "plain", busy, onClick, children, ...props }: Props) {
  return (
    <button
      type="button"
      {...props}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      className={styles.button}
      data-look={look}
    >
      {busy && <Spinner />}
      {children}
    </button>
  );
}
