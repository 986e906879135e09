import type { ReactNode } from "react";
import type { Attempt, Spread } from "../api/explain.gen";
import { PluginName } from "./PluginName";
import { Section } from "./Section";
import "./Funnel.css";

interface LineProps {
  label: ReactNode;
  value: number;
  of: number;
  good?: boolean;
  note?: string;
}

function Line({ label, value, of, good, note }: LineProps) {
  return (
    <li className="funnel-line">
      <span className="clip">{label}</span>
      <span>
        <span className={good ? "funnel-bar good" : "funnel-bar"} style={{ width: `${(100 * value) / of}%` }} />
      </span>
      <strong>{value.toLocaleString("en")}</strong>
      <span className="muted clip" title={note}>
        {note}
      </span>
    </li>
  );
}

export function Funnel({ attempt: { funnel, nodeCount } }: { attempt: Attempt }) {
  const allPassed = funnel.length === 0;
  return (
    <Section title="Filter">
      <ul>
        <Line
          label="All nodes"
          value={nodeCount}
          of={nodeCount}
          good={allPassed}
          note={allPassed ? "none rejected" : undefined}
        />
        {funnel.map((step, index) => (
          <Line
            key={step.remaining}
            label={step.plugin ? <PluginName name={step.plugin} /> : "Examined"}
            value={step.remaining}
            of={nodeCount}
            good={index === funnel.length - 1}
            note={`−${step.removed.toLocaleString("en")} · ${step.summary}`}
          />
        ))}
      </ul>
    </Section>
  );
}

export function SpreadCounts({ spread }: { spread: Spread }) {
  const counts = spread.domains.map((domain) => ({
    ...domain,
    after: domain.pods + Number(domain.chosen && spread.countsItself),
  }));
  const most = Math.max(1, ...counts.map((domain) => domain.after));
  const rule = `${spread.selector} by ${spread.topologyKey}, maxSkew ${spread.maxSkew}${spread.minDomains > 1 ? `, minDomains ${spread.minDomains}` : ""}`;
  return (
    <Section
      title="Spread"
      aside={
        <span className="muted clip" title={rule}>
          {rule}
        </span>
      }
    >
      <ul>
        {counts.map(({ name, after, chosen, closed }) => (
          <Line
            key={name}
            label={name}
            value={after}
            of={most}
            good={chosen}
            note={chosen ? "with this pod" : closed && `${closed}, but counted`}
          />
        ))}
      </ul>
      {spread.domainCount > counts.length && (
        <p className="muted">These are the emptiest of {spread.domainCount} domains.</p>
      )}
    </Section>
  );
}
