import type { EditorView } from "@codemirror/view";
import { useMutation } from "@tanstack/react-query";
import { FolderOpen } from "lucide-react";
import { useEffect, useRef } from "react";
import { ApiError, post } from "../api/client";
import type { Applied, Text } from "../api/view.gen";
import { Callout } from "../ui/Callout";
import { ApplyOutcome } from "./ApplyOutcome";
import { createEditor, markProblems, replaceText, showLine } from "./codemirror";
import "./EditorPanel.css";

/** Stays mounted while hidden, so that its text and undo history last. A new `loaded` replaces the text. */
export function EditorPanel({ visible, loaded }: { visible: boolean; loaded?: { text: string } }) {
  const host = useRef<HTMLDivElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const editor = useRef<EditorView>(null);

  const apply = useMutation({
    mutationFn: (view: EditorView) => post<Applied>(["apply"], view.state.doc.toString()),
    onSuccess: (applied, view) => markProblems(view, applied.warnings, "warning"),
    onError: (error, view) => {
      const problems = error instanceof ApiError ? error.problems : [];
      markProblems(view, problems, "error");
      if (problems[0]?.line) showLine(view, problems[0].line);
    },
  });
  const open = useMutation({
    mutationFn: async (file: File) => post<Text>(["text"], await file.arrayBuffer()),
    onSuccess: ({ text }) => {
      if (editor.current) replaceText(editor.current, text);
      apply.reset();
    },
  });

  const { mutate } = apply;
  useEffect(() => {
    const view: EditorView = createEditor(host.current as HTMLElement, () => mutate(view));
    editor.current = view;
    return () => view.destroy();
  }, [mutate]);
  useEffect(() => {
    if (loaded && editor.current) replaceText(editor.current, loaded.text);
  }, [loaded]);
  useEffect(() => {
    if (visible) editor.current?.focus();
  }, [visible]);

  return (
    <div className="editor" hidden={!visible}>
      <div className="editor-head row">
        <h2 className="grow">Manifests</h2>
        <input
          ref={picker}
          type="file"
          accept=".yaml,.yml,.json"
          hidden
          onChange={(event) => {
            const file = event.target.files?.[0];
            if (file) open.mutate(file);
            event.target.value = "";
          }}
        />
        <button type="button" className="control" onClick={() => picker.current?.click()}>
          <FolderOpen size={15} /> Open file…
        </button>
        <button
          type="button"
          className="control primary"
          disabled={apply.isPending}
          onClick={() => editor.current && mutate(editor.current)}
        >
          {apply.isPending ? "Applying…" : "Apply"}
          <kbd>{navigator.userAgent.includes("Mac OS") ? "⌘" : "Ctrl"}+Enter</kbd>
        </button>
      </div>
      <div ref={host} className="editor-text" />
      <div className="editor-outcome stack">
        {open.error && <Callout tone="bad">{open.error.message}</Callout>}
        <ApplyOutcome
          applied={apply.data}
          error={apply.error}
          onShowLine={(line) => editor.current && showLine(editor.current, line)}
        />
      </div>
    </div>
  );
}
