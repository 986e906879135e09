import type { Select, Selection } from "../api/queries";
import type { Bar, Node, Pod } from "../api/view.gen";
import { NodeBadge } from "../decision/NodeBadge";
import { Badge } from "../ui/Badge";
import { colourOf } from "../ui/words";
import "./NodeCard.css";

/** From this share of a resource on, its bar stands out. */
const nearlyFull = 90;

const shortNames: Record<string, string> = { cpu: "CPU", memory: "Mem" };

interface Props {
  node: Node;
  selected?: Selection;
  onSelect: Select;
  onAsk: (node: string) => void;
}

export function NodeCard({ node, selected, onSelect, onAsk }: Props) {
  const result = selected && node.result;
  // Kubernetes mirrors a cordon and an outage in taints, which the badges already tell.
  const taints = [...new Set(node.taints)].filter(
    (taint) => !/^node\.kubernetes\.io\/(unschedulable|not-ready|unreachable):/.test(taint),
  );
  return (
    <article className={result?.chosen ? "node card chosen" : "node card"} aria-label={`Node ${node.name}`}>
      <div className="node-head row">
        <h3 className="grow clip" title={node.name}>
          {node.name}
        </h3>
        {result && (
          <button type="button" title={result.detail ?? `Ask about ${node.name}`} onClick={() => onAsk(node.name)}>
            <NodeBadge result={result} />
          </button>
        )}
      </div>
      {node.bars.map((bar) => (
        <RequestBar key={bar.resource} bar={bar} />
      ))}
      <div className="pods">
        {node.pods.map((pod) => (
          <PodChip key={`${pod.namespace}/${pod.name}`} pod={pod} selected={selected} onSelect={onSelect} />
        ))}
        {node.podCount === 0 && <span className="muted">No pods</span>}
        {node.podCount > node.pods.length && <span className="muted">+{node.podCount - node.pods.length}</span>}
      </div>
      {(!node.ready || node.cordoned) && (
        <div className="row">
          {!node.ready && <Badge tone="bad">NotReady</Badge>}
          {node.cordoned && <Badge tone="warn">Cordoned</Badge>}
        </div>
      )}
      {taints.map((taint) => (
        <div key={taint} className="taint muted clip" title={taint}>
          Taint {taint}
        </div>
      ))}
    </article>
  );
}

function RequestBar({ bar }: { bar: Bar }) {
  return (
    <div className="request muted" title={`${bar.requested} of ${bar.allocatable} ${bar.resource} requested`}>
      <span className="clip">{shortNames[bar.resource] ?? bar.resource.split("/").at(-1)}</span>
      <span className="track">
        <span
          className={bar.percent >= nearlyFull ? "fill full" : "fill"}
          style={{ width: `${Math.min(bar.percent, 100)}%` }}
        />
      </span>
      <span>{bar.percent}%</span>
    </div>
  );
}

function PodChip({ pod, selected, onSelect }: { pod: Pod; selected?: Selection; onSelect: Select }) {
  const label = `${pod.namespace}/${pod.name}${pod.status === "scheduled" ? "" : ` (${pod.status})`}`;
  return (
    <button
      type="button"
      className={`pod pod-${pod.status}`}
      style={{ color: colourOf(`${pod.namespace}/${pod.workload || pod.name}`) }}
      title={label}
      aria-label={label}
      aria-pressed={selected?.namespace === pod.namespace && selected.name === pod.name}
      onClick={() => onSelect({ namespace: pod.namespace, name: pod.name })}
    />
  );
}
