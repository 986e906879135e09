import { useMutation } from "@tanstack/react-query";
import { FolderOpen, Play } from "lucide-react";
import { type ChangeEvent, useEffect, useRef } from "react";
import { ApiError, post } from "../api/client";
import type { Applied, FileText } from "../api/types.gen";
import { PanelHeader } from "../shell/PanelHeader";
import { modifier } from "../shell/useShortcuts";
import { useDispatch, useWorkspace } from "../shell/workspace";
import { Button } from "../ui/Button";
import { Note } from "../ui/Section";
import { Spinner } from "../ui/Spinner";
import styles from "./EditorPanel.module.css";
import { Failed, Succeeded } from "./Outcome";
import { useEditor } from "./useEditor";

export function EditorPanel({ starting }: { starting: boolean }) {
  const dispatch = useDispatch();
  const { editing, load } = useWorkspace();
  const picker = useRef<HTMLInputElement>(null);
  const { host, blank, editor } = useEditor(submit);

  // Line numbers belong to the text that was sent, which may have been edited while the answer was on its way.
  const apply = useMutation({
    mutationFn: (text: string) => post<Applied>(["apply"], text),
    onSuccess(applied, sent) {
      if (editor?.text() === sent) editor.mark(applied.warnings, "warning");
    },
    onError(error, sent) {
      if (!(error instanceof ApiError) || editor?.text() !== sent) return;
      editor.mark(error.problems, "error");
      const line = error.problems.find((problem) => problem.line)?.line;
      if (line) editor.goTo(line);
    },
  });
  const open = useMutation({
    mutationFn: async (file: File) => post<FileText>(["text"], await file.arrayBuffer()),
    onSuccess: ({ text }) => dispatch({ type: "edit", text }),
  });

  function submit() {
    if (!editor || blank || apply.isPending) return;
    open.reset();
    editor.mark([], "error");
    apply.mutate(editor.text());
  }

  function onPick({ target }: ChangeEvent<HTMLInputElement>) {
    const file = target.files?.[0];
    if (file) open.mutate(file);
    // Or picking the same file again would not count as a change.
    target.value = "";
  }

  const { reset } = apply;
  useEffect(() => {
    if (!load || !editor) return;
    editor.replace(load.text);
    reset();
  }, [load, editor, reset]);
  useEffect(() => {
    if (editing) editor?.focus();
  }, [editing, editor]);

  return (
    <>
      <PanelHeader title="Apply YAML">Anything that kubectl apply takes. It goes only to the sandbox.</PanelHeader>
      <div className={styles.editor} ref={host} />
      <div className={styles.outcome} aria-live="polite">
        {open.error ? (
          <Failed title={`Could not open ${open.variables.name}`} error={open.error} />
        ) : (
          <>
            {apply.error && <Failed title="Could not apply" error={apply.error} onLine={editor?.goTo} />}
            {apply.data && <Succeeded applied={apply.data} onLine={editor?.goTo} />}
          </>
        )}
      </div>
      <div className={styles.actions}>
        <input ref={picker} type="file" aria-label="Manifest file" hidden onChange={onPick} />
        <Button onClick={() => picker.current?.click()}>
          <FolderOpen size={15} />
          Open file…
        </Button>
        <Note>{apply.isPending && starting ? "Waiting for the sandbox to start" : `${modifier}Enter`}</Note>
        <Button look="primary" disabled={blank || apply.isPending} onClick={submit}>
          {apply.isPending ? <Spinner /> : <Play size={14} />}
          Apply
        </Button>
      </div>
    </>
  );
}
