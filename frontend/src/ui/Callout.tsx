import type { ReactNode } from "react";
import "./Callout.css";

export function Callout({ tone, children }: { tone: "good" | "bad" | "warn"; children: ReactNode }) {
  return (
    <div className={`callout callout-${tone} stack`} role={tone === "bad" ? "alert" : "status"}>
      {children}
    </div>
  );
}
