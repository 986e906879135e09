import { Hourglass, type LucideIcon, Server } from "lucide-react";
import { usePending, useSummary } from "../api/queries";
import { Badge } from "../ui/Badge";
import { number } from "../ui/format";
import styles from "./Navigation.module.css";
import { useDispatch, useWorkspace } from "./workspace";
import type { Page } from "./workspaceState";

export function Navigation() {
  const pending = useSummary().data?.pending ?? 0;
  const uncreated = usePending(0).data?.workloads.reduce((sum, workload) => sum + workload.missing, 0) ?? 0;
  return (
    <nav className={styles.nav} aria-label="Pages">
      <Item page="cluster" icon={Server} title="Cluster" />
      <Item page="pending" icon={Hourglass} title="Pending" alerts={pending + uncreated} />
    </nav>
  );
}

interface ItemProps {
  page: Page;
  icon: LucideIcon;
  title: string;
  alerts?: number;
}

function Item({ page, icon: Icon, title, alerts = 0 }: ItemProps) {
  const dispatch = useDispatch();
  const current = useWorkspace().page === page;
  return (
    <button
      type="button"
      className={styles.item}
      aria-current={current ? "page" : undefined}
      onClick={() => dispatch({ type: "go", page })}
    >
      <Icon size={16} />
      <span className={styles.title}>{title}</span>
      {alerts > 0 && <Badge tone="bad">{number(alerts)}</Badge>}
    </button>
  );
}
