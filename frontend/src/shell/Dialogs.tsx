import { AddNodes } from "../actions/AddNodes";
import { AddWorkload } from "../actions/AddWorkload";
import { Generate } from "../actions/Generate";
import { Health } from "../health/Health";
import { ImportWizard } from "../import/ImportWizard";
import { GoLive } from "../origin/GoLive";
import { PastSettings } from "../scheduler/PastSettings";
import { ExportReport } from "../sessions/ExportReport";
import { NameDialog } from "../sessions/NameDialog";
import { Button } from "../ui/Button";
import { Dialog, DialogForm } from "../ui/Dialog";
import { Keys } from "./Keys";
import { Palette } from "./Palette";
import { useDispatch, useWorkspace } from "./workspace";
import type { Confirmation } from "./workspaceState";

export interface DialogProps {
  onClose(): void;
}

const plain = {
  addNodes: AddNodes,
  addWorkload: AddWorkload,
  generate: Generate,
  health: Health,
  palette: Palette,
  keys: Keys,
  report: ExportReport,
};

/** The one dialog that is open, if any, and over it an offer to go live. */
export function Dialogs() {
  const { offer } = useWorkspace();
  return (
    <>
      <Current />
      {offer && <GoLive offer={offer} />}
    </>
  );
}

function Current() {
  const dispatch = useDispatch();
  const { dialog } = useWorkspace();
  const onClose = () => dispatch({ type: "dialog" });
  if (!dialog) return null;
  if (dialog.type === "confirm") return <Confirm {...dialog} onClose={onClose} />;
  if (dialog.type === "name") return <NameDialog {...dialog} onClose={onClose} />;
  if (dialog.type === "import") return <ImportWizard again={dialog.again} onClose={onClose} />;
  if (dialog.type === "settings") return <PastSettings id={dialog.id} onClose={onClose} />;
  const Content = plain[dialog.type];
  return <Content onClose={onClose} />;
}

function Confirm({ title, text, verb, run, onClose }: Confirmation & DialogProps) {
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button look="danger" type="submit">
        {verb}
      </Button>
    </>
  );
  const confirm = () => {
    onClose();
    run();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <DialogForm actions={actions} onSubmit={confirm}>
        <p>{text}</p>
      </DialogForm>
    </Dialog>
  );
}
