import { useSummary } from "../api/queries";
import { useLiveStatus } from "../api/useLiveStatus";
import { ClusterPage } from "../cluster/ClusterPage";
import { DecisionPanel } from "../decision/DecisionPanel";
import { Primer } from "../decision/Primer";
import { EditorPanel } from "../editor/EditorPanel";
import { PendingPage } from "../pending/PendingPage";
import styles from "./App.module.css";
import { Banners } from "./Banners";
import { CrashBoundary } from "./CrashBoundary";
import { Navigation } from "./Navigation";
import { StatusBar } from "./StatusBar";
import { TopBar } from "./TopBar";
import { useShortcuts } from "./useShortcuts";
import { useWorkspace } from "./workspace";

export function App() {
  const live = useLiveStatus();
  const { page, selection, editing } = useWorkspace();
  const summary = useSummary().data;
  const hasPods = summary !== undefined && summary.scheduled + summary.pending > 0;
  useShortcuts();

  return (
    <div className={styles.app}>
      <TopBar status={live.status} />
      <Navigation />
      <main className={styles.main}>
        <Banners {...live} />
        <CrashBoundary key={page}>
          {page === "cluster" ? <ClusterPage status={live.status} /> : <PendingPage />}
        </CrashBoundary>
      </main>
      {/* Hidden and not unmounted, to keep the cursor, the undo history and the last result. */}
      <aside className={styles.panel} aria-label="YAML editor" hidden={!editing}>
        <EditorPanel starting={live.status?.phase === "starting"} />
      </aside>
      {/* Also there with nothing selected, so that selecting a pod does not move it from under the pointer. */}
      {!editing && (selection || hasPods) && (
        <aside className={styles.panel} aria-label="Decision">
          <CrashBoundary>{selection ? <DecisionPanel selection={selection} /> : <Primer />}</CrashBoundary>
        </aside>
      )}
      <StatusBar {...live} />
    </div>
  );
}
