import { useMutation } from "@tanstack/react-query";
import { ChevronDown, FileDiff, FolderOpen, Play } from "lucide-react";
import { useEffect, useState } from "react";
import { ApiError, post } from "../api/client";
import type { Applied, Problem } from "../api/types.gen";
import { useStatus } from "../api/useLiveStatus";
import { useWhenLive } from "../origin/useWhenLive";
import { spell } from "../shell/commands";
import { PanelHeader } from "../shell/PanelHeader";
import { useWorkspace } from "../shell/workspace";
import { Button } from "../ui/Button";
import { Spacer } from "../ui/Layout";
import { Menu } from "../ui/Menu";
import { Spinner } from "../ui/Spinner";
import { loadDraft, saveDraft } from "./draft";
import styles from "./EditorPanel.module.css";
import { pickFiles } from "./FileDrop";
import { Failed, Succeeded } from "./Outcome";
import { Preview } from "./Preview";
import { templates } from "./templates";
import { useEditor } from "./useEditor";

export function EditorPanel() {
  const { editing, load } = useWorkspace();
  const starting = useStatus()?.phase === "starting";
  const whenLive = useWhenLive();
  const [saved] = useState(loadDraft);
  const [blank, setBlank] = useState(!saved.trim());
  const { host, editor } = useEditor({
    label: "YAML",
    value: saved,
    check: (text) => post<Problem[]>(["check"], text),
    onApply: () => submit("apply"),
    onChange(text) {
      saveDraft(text);
      setBlank(!text.trim());
    },
  });

  const request = useMutation({
    mutationFn: ({ route, text }: { route: "apply" | "preview"; text: string }) => post<Applied>([route], text),
    onSuccess: ({ warnings }, { text }) => editor?.mark(text, warnings, "warning"),
    onError: (error, { text }) => error instanceof ApiError && editor?.mark(text, error.problems, "error"),
  });
  const route = request.variables?.route;

  function submit(route: "apply" | "preview") {
    if (!editor || blank || request.isPending) return;
    const send = () => request.mutate({ route, text: editor.text() });
    if (route === "apply") whenLive(send);
    else send();
  }

  const { reset } = request;
  useEffect(() => {
    if (!load || !editor) return;
    editor.replace(load.text);
    editor.goTo(1);
    reset();
  }, [load, editor, reset]);
  useEffect(() => {
    if (editing) editor?.focus();
  }, [editing, editor]);

  const insert = (
    <Button>
      Template
      <ChevronDown size={14} />
    </Button>
  );
  const busy = (which: typeof route) => request.isPending && route === which;
  return (
    <>
      <PanelHeader title="Apply YAML">
        {request.isPending && starting
          ? "Waiting for the sandbox to start."
          : "Anything that kubectl apply takes. It goes only to the sandbox."}
      </PanelHeader>
      <div className={styles.editor} ref={host} />
      <div className={styles.outcome} aria-live="polite">
        {request.error && <Failed title={`Could not ${route}`} error={request.error} onLine={editor?.goTo} />}
        {request.data && route === "apply" && <Succeeded applied={request.data} onLine={editor?.goTo} />}
      </div>
      {request.data && route === "preview" && (
        <Preview preview={request.data} onApply={() => submit("apply")} onClose={reset} />
      )}
      <div className={styles.actions}>
        <Menu
          trigger={insert}
          items={[...templates].map(([title, text]) => ({ title, run: () => editor?.append(text) }))}
        />
        <Button onClick={pickFiles}>
          <FolderOpen size={15} />
          Open…
        </Button>
        <Spacer />
        <Button disabled={blank || request.isPending} onClick={() => submit("preview")}>
          {busy("preview") ? <Spinner /> : <FileDiff size={15} />}
          Show diff
        </Button>
        <Button
          look="primary"
          title={spell("Mod+Enter")}
          disabled={blank || request.isPending}
          onClick={() => submit("apply")}
        >
          {busy("apply") ? <Spinner /> : <Play size={14} />}
          Apply
        </Button>
      </div>
    </>
  );
}
