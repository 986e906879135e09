import type { ComponentProps } from "react";
import styles from "./Button.module.css";

interface Props extends ComponentProps<"button"> {
  look?: "plain" | "primary" | "danger" | "quiet" | "link" | "invite";
}

export function Button({ look = "plain", ...props }: Props) {
  return <button type="button" {...props} className={styles.button} data-look={look} />;
}
