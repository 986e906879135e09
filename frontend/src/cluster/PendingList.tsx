import { useState } from "react";
import { type Select, type Selection, usePending } from "../api/queries";
import type { PendingGroup } from "../api/view.gen";
import { StatusBadge } from "../decision/StatusBadge";
import { Badge } from "../ui/Badge";
import { count } from "../ui/words";
import "./PendingList.css";

const firstGroups = 4;
const mostGroups = 500;

/** What is not running: Pending pods by workload and cause, and workloads whose pods were never made. */
export function PendingList({ selected, onSelect }: { selected?: Selection; onSelect: Select }) {
  const [limit, setLimit] = useState(firstGroups);
  const pending = usePending(limit).data;
  if (!pending || pending.total + pending.workloads.length === 0) return null;
  const workloads = pending.workloads.slice(0, limit);
  const hidden = pending.total - pending.groups.length + pending.workloads.length - workloads.length;
  return (
    <section className="pending card" aria-label="Not running">
      {pending.groups.map((group) => (
        <Group
          key={`${group.pods[0]?.namespace}/${group.pods[0]?.name}`}
          group={group}
          selected={selected}
          onSelect={onSelect}
        />
      ))}
      {workloads.map((workload) => (
        <div
          key={`${workload.namespace}/${workload.kind}/${workload.name}/${workload.verdict}`}
          className="pending-row"
          title={workload.message}
        >
          <span className="row">
            <strong className="clip">
              {workload.kind} {workload.name}
            </strong>
            <span className="muted grow clip">{workload.namespace}</span>
            <Badge tone="warn">{count(workload.missing, "pod")} never created</Badge>
          </span>
          <span className="muted">{workload.verdict}</span>
        </div>
      ))}
      {hidden > 0 && (
        <button
          type="button"
          className="pending-row link"
          disabled={limit === mostGroups}
          onClick={() => setLimit(mostGroups)}
        >
          {limit === mostGroups ? `${hidden} more are not listed` : `Show ${hidden} more`}
        </button>
      )}
    </section>
  );
}

function Group({ group, selected, onSelect }: { group: PendingGroup; selected?: Selection; onSelect: Select }) {
  const [first] = group.pods;
  if (!first) return null;
  return (
    <button
      type="button"
      className="pending-row"
      aria-pressed={group.pods.some((pod) => pod.namespace === selected?.namespace && pod.name === selected.name)}
      onClick={() => onSelect({ namespace: first.namespace, name: first.name })}
    >
      <span className="row">
        <strong className="clip">{first.workload || first.name}</strong>
        <span className="muted grow clip">
          {first.namespace} · {count(group.count, "pod")}
        </span>
        <StatusBadge status={first.status} />
      </span>
      <span className="muted two-lines">{group.verdict}</span>
    </button>
  );
}
