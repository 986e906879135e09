import { SearchX } from "lucide-react";
import { useCallback, useRef, useState } from "react";
import { useCluster } from "../api/queries";
import type { Cluster } from "../api/types.gen";
import { useWorkspace } from "../shell/workspace";
import { Callout } from "../ui/Callout";
import { SearchField, Select } from "../ui/Field";
import { count } from "../ui/format";
import { Pager } from "../ui/Pager";
import { Placeholder } from "../ui/Placeholder";
import { useDebounced } from "../ui/useDebounced";
import { Legend } from "./Legend";
import { layOut, shortKey } from "./layout";
import styles from "./NodeBoard.module.css";
import { NodeCard } from "./NodeCard";

const pageSize = 60;

/** One page of nodes, painted with the selected pod's verdict. */
export function NodeBoard() {
  const { selection } = useWorkspace();
  const [groupBy, setGroupBy] = useState<string>();
  const [typed, setTyped] = useState("");
  const [offset, setOffset] = useState(0);
  const search = useDebounced(typed.trim());
  const { data: cluster, error } = useCluster({ groupBy, search, offset, limit: pageSize, ...selection });

  const top = useRef<HTMLDivElement>(null);
  const turnTo = useCallback((next: number) => {
    setOffset(next);
    top.current?.scrollIntoView({ block: "nearest" });
  }, []);

  const grouping = groupBy ?? cluster?.groupBy ?? "";
  const keys = [...new Set([...(cluster?.labelKeys ?? []), grouping])].filter(Boolean);
  return (
    <>
      <div className={styles.top} ref={top} />
      <div className={styles.toolbar}>
        <Select
          caption="Group by"
          value={grouping}
          onChange={(event) => {
            setGroupBy(event.target.value);
            turnTo(0);
          }}
        >
          <option value="">nothing</option>
          {keys.map((key) => (
            <option key={key} value={key}>
              {shortKey(key, keys)}
            </option>
          ))}
        </Select>
        <SearchField
          placeholder="Search nodes and pods"
          value={typed}
          onChange={(text) => {
            setTyped(text);
            turnTo(0);
          }}
        />
        {cluster && <Pager things="nodes" offset={offset} size={pageSize} total={cluster.total} onChange={turnTo} />}
      </div>
      {error && !cluster && <Callout tone="bad">{error.message}</Callout>}
      {cluster?.total === 0 && search && (
        <Placeholder icon={<SearchX />} title="Nothing matches">
          No node, and no pod on a node, has “{search}” in its name.
        </Placeholder>
      )}
      {cluster && cluster.total > 0 && <Groups cluster={cluster} search={search} />}
    </>
  );
}

function Groups({ cluster, search }: { cluster: Cluster; search: string }) {
  const { groups, columns, namedPods } = layOut(cluster);
  const unlabelled = cluster.groupBy ? `No ${shortKey(cluster.groupBy, cluster.labelKeys)} label` : "All nodes";
  return (
    <>
      <div className={styles.groups} data-columns={columns || undefined}>
        {groups.map((group) => (
          <section key={group.value} aria-label={group.value || unlabelled}>
            <h2 className={styles.heading}>
              {group.value || unlabelled} <span>· {count(group.total, "node")}</span>
            </h2>
            <div className={styles.cards}>
              {group.nodes.map((node) => (
                <NodeCard key={node.name} node={node} namedPods={namedPods} search={search} />
              ))}
            </div>
          </section>
        ))}
      </div>
      <Legend nodes={cluster.nodes} />
    </>
  );
}
