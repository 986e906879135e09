import { AddNodesDialog } from "../actions/AddNodesDialog";
import { AddWorkloadDialog } from "../actions/AddWorkloadDialog";
import { GenerateDialog } from "../actions/GenerateDialog";
import { ApplySourceDialog } from "../editor/ApplySourceDialog";
import { HealthDialog } from "../health/HealthDialog";
import { ImportWizard } from "../import/ImportWizard";
import { GoLiveDialog } from "../origin/GoLiveDialog";
import { PoolsDialog } from "../pools/PoolsDialog";
import { PastSettingsDialog } from "../scheduler/PastSettingsDialog";
import { ExportReportDialog } from "../sessions/ExportReportDialog";
import { NameDialog } from "../sessions/NameDialog";
import { useAppState, useDispatch } from "../state/AppStateProvider";
import { ConfirmDialog } from "../ui/ConfirmDialog";
import { CommandPalette } from "./CommandPalette";
import { ShortcutsDialog } from "./ShortcutsDialog";

const dialogsWithoutArguments = {
  addNodes: AddNodesDialog,
  addWorkload: AddWorkloadDialog,
  applySource: ApplySourceDialog,
  generate: GenerateDialog,
  health: HealthDialog,
  palette: CommandPalette,
  pools: PoolsDialog,
  keys: ShortcutsDialog,
  report: ExportReportDialog,
};

/** Shows the open dialog, if any, and over it an offer to go live. */
export function Dialogs() {
  const { liveOffer } = useAppState();
  return (
    <>
      <CurrentDialog />
      {liveOffer && <GoLiveDialog offer={liveOffer} />}
    </>
  );
}

function CurrentDialog() {
  const dispatch = useDispatch();
  const { dialog } = useAppState();
  const onClose = () => dispatch({ type: "setDialog" });
  if (!dialog) return null;
  if (dialog.type === "confirm") return <ConfirmDialog {...dialog} onClose={onClose} />;
  if (dialog.type === "name") return <NameDialog {...dialog} onClose={onClose} />;
  if (dialog.type === "import") return <ImportWizard again={dialog.again} onClose={onClose} />;
  if (dialog.type === "settings") return <PastSettingsDialog id={dialog.id} onClose={onClose} />;
  const Content = dialogsWithoutArguments[dialog.type];
  return <Content onClose={onClose} />;
}
