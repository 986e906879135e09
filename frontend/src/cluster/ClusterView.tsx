import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import { type ClusterFilter, type Select, type Selection, useCluster } from "../api/queries";
import type { Cluster } from "../api/view.gen";
import { Callout } from "../ui/Callout";
import { count } from "../ui/words";
import { NodeCard } from "./NodeCard";
import { PendingList } from "./PendingList";
import { Welcome } from "./Welcome";
import "./ClusterView.css";

const pageSize = 120;
/** Up to this many groups stand side by side. */
const maxColumns = 4;

interface Props {
  selected?: Selection;
  onSelect: Select;
  onAsk: (node: string) => void;
  onLoadExample: () => void;
}

export function ClusterView({ selected, onSelect, onAsk, onLoadExample }: Props) {
  const [filter, setFilter] = useState<ClusterFilter>({ search: "", offset: 0, limit: pageSize });
  const { data: cluster, error } = useCluster(filter, selected);
  if (!cluster) return error && <Callout tone="bad">{error.message}</Callout>;

  const { summary } = cluster;
  const pending = <PendingList selected={selected} onSelect={onSelect} />;
  if (summary.nodes + summary.pending + summary.scheduled === 0) {
    return (
      <>
        {pending}
        <Welcome onLoadExample={onLoadExample} />
      </>
    );
  }
  const groups = cluster.groups
    .map((group) => ({ ...group, cards: cluster.nodes.filter((node) => node.group === group.value) }))
    .filter((group) => group.cards.length > 0);
  return (
    <>
      <ul className="stats">
        <Stat label="Nodes" value={summary.nodes.toLocaleString("en")} />
        <Stat label="Pods placed" value={summary.scheduled.toLocaleString("en")} />
        <Stat label="Pending" value={summary.pending.toLocaleString("en")} alarming={summary.pending > 0} />
        <Stat label="CPU requested" value={`${summary.cpuPercent}%`} />
      </ul>
      {pending}
      <Toolbar cluster={cluster} filter={filter} onChange={setFilter} />
      <div className={groups.length > 1 && groups.length <= maxColumns ? "groups side-by-side" : "groups"}>
        {groups.map((group) => (
          <section key={group.value} className="stack">
            {cluster.groupBy && (
              <h2 className="group-name muted clip">
                {group.value || "No such label"} · {count(group.nodes, "node")}
              </h2>
            )}
            <div className="node-grid">
              {group.cards.map((node) => (
                <NodeCard key={node.name} node={node} selected={selected} onSelect={onSelect} onAsk={onAsk} />
              ))}
            </div>
          </section>
        ))}
      </div>
      <p className="muted">
        {cluster.nodes.length > 0
          ? "Bars show requests, not usage. Each square is a pod, coloured by workload: select one to see why it is there."
          : summary.nodes > 0
            ? "No node or pod here matches."
            : "There are no nodes yet. Apply some, and the scheduler will try the Pending pods again."}
      </p>
    </>
  );
}

function Stat({ label, value, alarming }: { label: string; value: string; alarming?: boolean }) {
  return (
    <li className="card">
      <div className="muted">{label}</div>
      <div className={alarming ? "stat-value alarming" : "stat-value"}>{value}</div>
    </li>
  );
}

interface ToolbarProps {
  cluster: Cluster;
  filter: ClusterFilter;
  onChange: (filter: ClusterFilter) => void;
}

function Toolbar({ cluster, filter, onChange }: ToolbarProps) {
  const end = filter.offset + cluster.nodes.length;
  const turn = (by: number) => onChange({ ...filter, offset: Math.max(filter.offset + by * pageSize, 0) });
  return (
    <div className="toolbar row">
      <select
        className="control"
        aria-label="Group nodes by"
        value={cluster.groupBy}
        onChange={(event) => onChange({ ...filter, groupBy: event.target.value, offset: 0 })}
      >
        <option value="">No grouping</option>
        {cluster.labelKeys.map((key) => (
          <option key={key} value={key}>
            By {key}
          </option>
        ))}
      </select>
      <input
        className="control grow"
        aria-label="Find a node or pod"
        placeholder="Find a node or pod"
        spellCheck={false}
        value={filter.search}
        onChange={(event) => onChange({ ...filter, search: event.target.value, offset: 0 })}
      />
      {(cluster.total > pageSize || filter.offset > 0) && (
        <>
          <span className="muted">
            {filter.offset + 1}–{end} of {cluster.total.toLocaleString("en")}
          </span>
          <button
            type="button"
            className="control"
            aria-label="Previous nodes"
            disabled={filter.offset === 0}
            onClick={() => turn(-1)}
          >
            <ChevronLeft size={15} />
          </button>
          <button
            type="button"
            className="control"
            aria-label="Next nodes"
            disabled={end >= cluster.total}
            onClick={() => turn(1)}
          >
            <ChevronRight size={15} />
          </button>
        </>
      )}
    </div>
  );
}
