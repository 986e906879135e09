import { FileCode2 } from "lucide-react";
import { useCallback, useEffect, useState } from "react";
import { type Selection, useLiveStatus } from "../api/queries";
import { ClusterView } from "../cluster/ClusterView";
import { DecisionPanel } from "../decision/DecisionPanel";
import { EditorPanel } from "../editor/EditorPanel";
import { starter } from "../editor/starter";
import { Notices } from "./Notices";
import { StatusBar } from "./StatusBar";
import "./App.css";

export function App() {
  const { status, connected } = useLiveStatus();
  // The side panel shows the selected pod's decision, or else the editor. Its width never changes, so no card moves.
  const [selected, setSelected] = useState<Selection>();
  const [askedNode, setAskedNode] = useState<string>();
  const [loaded, setLoaded] = useState<{ text: string }>();

  const select = useCallback((selection?: Selection) => {
    setSelected(selection);
    setAskedNode(undefined);
  }, []);
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.key === "Escape" && !event.defaultPrevented) select(undefined);
    };
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, [select]);

  return (
    <div className="app">
      <header className="top-bar row">
        <img src="icon.svg" alt="" width={20} height={20} />
        <h1>Schedlab</h1>
        {status && (
          <span className="muted grow clip">
            {status.session ? `Session ${status.session} · saved as you go` : "Scratch cluster · not saved"}
          </span>
        )}
        {selected && (
          <button type="button" className="control primary" onClick={() => select(undefined)}>
            <FileCode2 size={15} /> Apply YAML
          </button>
        )}
      </header>
      <main className="workspace">
        <Notices status={status} connected={connected} />
        <ClusterView
          selected={selected}
          onSelect={select}
          onAsk={setAskedNode}
          onLoadExample={() => setLoaded({ text: starter })}
        />
      </main>
      <aside className="side-panel" aria-label={selected ? "Decision" : "Editor"}>
        <EditorPanel visible={!selected} loaded={loaded} />
        {selected && <DecisionPanel selected={selected} onSelect={select} askedNode={askedNode} onAsk={setAskedNode} />}
      </aside>
      <StatusBar status={status} connected={connected} />
    </div>
  );
}
