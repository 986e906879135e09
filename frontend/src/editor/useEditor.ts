import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorView } from "@codemirror/view";
import { useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import type { Problem } from "../api/types.gen";
import { diagnosticsOf, lineAt } from "./diagnostics";
import { loadDraft, saveDraft } from "./draft";
import { writing } from "./setup";

function controls(view: EditorView) {
  return {
    text: () => view.state.doc.toString(),
    focus: () => view.focus(),
    /** One edit, so that undo brings the old text back. */
    replace(text: string) {
      const changes = { from: 0, to: view.state.doc.length, insert: text };
      view.dispatch({ changes, selection: { anchor: 0 }, scrollIntoView: true }, setDiagnostics(view.state, []));
      view.focus();
    },
    mark(problems: Problem[], severity: Diagnostic["severity"]) {
      view.dispatch(setDiagnostics(view.state, diagnosticsOf(view.state.doc, problems, severity)));
    },
    goTo(line: number) {
      const { to } = lineAt(view.state.doc, line);
      view.dispatch({ selection: { anchor: to }, effects: EditorView.scrollIntoView(to, { y: "center" }) });
      view.focus();
    },
  };
}

/** Mounts CodeMirror in the element given the host ref. CodeMirror owns the text, so typing renders nothing. */
export function useEditor(onApply: () => void) {
  const host = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const [blank, setBlank] = useState(() => !loadDraft().trim());
  const apply = useEffectEvent(onApply);

  useEffect(() => {
    if (!host.current) return;
    const onChange = (text: string) => {
      saveDraft(text);
      setBlank(!text.trim());
    };
    const created = new EditorView({ parent: host.current, doc: loadDraft(), extensions: writing(apply, onChange) });
    setView(created);
    return () => created.destroy();
  }, []);

  return { host, blank, editor: useMemo(() => view && controls(view), [view]) };
}
