import type { ReactNode } from "react";

export function Section({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  return (
    <section className="stack" aria-label={title}>
      <div className="row">
        <h3 className="caption">{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}
