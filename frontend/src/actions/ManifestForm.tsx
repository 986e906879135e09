import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { stringify } from "yaml";
import { ApiError, postJson } from "../api/client";
import type { Applied } from "../api/types.gen";
import { useWhenLive } from "../origin/useWhenLive";
import type { DialogProps } from "../shell/Dialogs";
import { useDispatch, useWorkspace } from "../shell/workspace";
import { fullWidth } from "../shell/workspaceState";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { Dialog, DialogForm } from "../ui/Dialog";
import { Spacer } from "../ui/Layout";
import { toastOf } from "./useAct";

interface Props extends DialogProps {
  title: string;
  verb: string;
  /** What the fields come to. */
  manifest: object;
  children: ReactNode;
}

/** A form that applies one document, or hands it to the editor for what the form lacks. */
export function ManifestForm({ title, verb, manifest, onClose, children }: Props) {
  const dispatch = useDispatch();
  const { page } = useWorkspace();
  const whenLive = useWhenLive();
  const apply = useMutation({
    mutationFn: () => postJson<Applied>(["apply"], manifest),
    onSuccess: (applied) => dispatch({ type: "toast", toast: toastOf(applied) }),
  });
  // Given to mutate, this is skipped once the form is closed, when another may have taken its place.
  const onSuccess = () => {
    onClose();
    if (fullWidth(page)) dispatch({ type: "go", page: "cluster" });
  };
  const edit = () => {
    onClose();
    dispatch({ type: "edit", text: stringify(manifest, { aliasDuplicateObjects: false, version: "1.1" }) });
  };
  const problems = apply.error instanceof ApiError ? apply.error.problems : [];
  const actions = (
    <>
      <Button onClick={edit}>Edit as YAML</Button>
      <Spacer />
      <Button onClick={onClose}>Cancel</Button>
      <Button look="primary" type="submit" busy={apply.isPending}>
        {verb}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose}>
      <DialogForm actions={actions} onSubmit={() => whenLive(() => apply.mutate(undefined, { onSuccess }))}>
        {children}
        {apply.error && (
          <Callout tone="bad">{problems.map(({ message }) => message).join("\n") || apply.error.message}</Callout>
        )}
      </DialogForm>
    </Dialog>
  );
}
