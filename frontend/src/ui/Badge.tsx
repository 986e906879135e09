import type { ReactNode } from "react";
import styles from "./Badge.module.css";

/** "unknown" is for what was never looked at, which must not resemble a result. */
export type Tone = "neutral" | "good" | "bad" | "warn" | "accent" | "unknown";

export interface Label {
  text: string;
  tone: Tone;
}

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span className={styles.badge} data-tone={tone}>
      {children}
    </span>
  );
}
