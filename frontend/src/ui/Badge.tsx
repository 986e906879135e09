import type { ReactNode } from "react";
import "./Badge.css";

export type Tone = "good" | "bad" | "warn" | "plain" | "faint";

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }) {
  return <span className={`badge badge-${tone}`}>{children}</span>;
}
