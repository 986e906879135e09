import { useClusterAction } from "../actions/useApplyStep";
import { useReset } from "../actions/useReset";
import { useStatus } from "../api/status";
import { openFilePicker } from "../editor/filePicker";
import { useReloadBinary } from "../scheduler/useReloadBinary";
import { useSessions } from "../sessions/useSessions";
import { useSnapshots } from "../snapshots/useSnapshots";
import { useDispatch } from "../state/AppStateProvider";
import { navigationPages } from "../state/pages";
import { copyToClipboard } from "../ui/clipboard";
import { questionTabs } from "../whatif/questions";
import { chooseTheme } from "./theme";

/** Returns the function that runs a command of menus.ts, for the menus, the palette and the shortcuts. */
export function useRunCommand(): (id: string) => void {
  const dispatch = useDispatch();
  const status = useStatus();
  const act = useClusterAction();
  const reset = useReset();
  const reload = useReloadBinary();
  const sessions = useSessions();
  const snapshots = useSnapshots();
  const sessionCommands: Record<string, () => void> = {
    new: () => sessions.create(),
    rename: () => sessions.rename(""),
    duplicate: () => sessions.duplicate(""),
    save: sessions.save,
    // A cluster that is not saved has no file to delete.
    delete: () => (status?.session ? sessions.remove(status.session) : reset()),
  };

  async function copyKubectl() {
    const copied = status?.kubectl && (await copyToClipboard(status.kubectl));
    const text = copied ? "Copied the kubectl command." : "Could not copy: the sandbox must be ready.";
    dispatch({ type: "setToast", toast: { text, tone: copied ? "good" : "bad" } });
  }

  function offerLive() {
    if (status?.mode !== "live") return dispatch({ type: "setLiveOffer", offer: {} });
    dispatch({ type: "setToast", toast: { text: "This cluster is live already.", tone: "good" } });
  }

  return (id) => {
    const [verb, argument = ""] = id.split(":");
    const page = navigationPages.find((name) => name === argument);
    switch (verb) {
      case "go":
        return page && dispatch({ type: "showPage", page });
      case "start":
        return dispatch({ type: "showPage", page: "start" });
      case "check":
        return dispatch({ type: "showPage", page: "check" });
      case "whatif":
        return dispatch({
          type: "openWhatIf",
          form: { tab: questionTabs.find(({ topic }) => topic === argument)?.topic },
        });
      case "session":
        return sessionCommands[argument]?.();
      case "undo":
        return snapshots.undo();
      case "snapshot":
        return snapshots.take();
      case "theme":
        return chooseTheme(argument);
      case "open":
        return openFilePicker();
      case "import":
        return dispatch({ type: "setDialog", dialog: { type: "import", again: argument === "again" } });
      case "live":
        return offerLive();
      case "edit":
        return dispatch({ type: "openEditor" });
      case "pause":
        return act({ kind: status?.paused ? "Resume" : "Pause" });
      case "step":
        return act({ kind: "Step" });
      case "reload":
        return reload.mutate(undefined);
      case "kubectl":
        return copyKubectl();
      case "reset":
        return reset();
      case "addNodes":
      case "addWorkload":
      case "applySource":
      case "generate":
      case "health":
      case "palette":
      case "pools":
      case "keys":
      case "report":
        return dispatch({ type: "setDialog", dialog: { type: verb } });
    }
  };
}
