import { useAct } from "../actions/useAct";
import { useReset } from "../actions/useReset";
import { useStatus } from "../api/useLiveStatus";
import { pickFiles } from "../editor/FileDrop";
import { useReload } from "../scheduler/useReload";
import { useSessions } from "../sessions/useSessions";
import { useSnapshots } from "../snapshots/useSnapshots";
import { copy } from "../ui/CopyButton";
import { tabs } from "../whatif/form";
import { chooseTheme } from "./theme";
import { useDispatch } from "./workspace";
import { pages } from "./workspaceState";

/** Returns the function that runs a command of commands.json, for the menus, the palette and the keys alike. */
export function useCommands(): (id: string) => void {
  const dispatch = useDispatch();
  const status = useStatus();
  const act = useAct();
  const reset = useReset();
  const reload = useReload();
  const sessions = useSessions();
  const snapshots = useSnapshots();
  const ofSession: Record<string, () => void> = {
    new: () => sessions.create(),
    rename: () => sessions.rename(""),
    duplicate: () => sessions.duplicate(""),
    save: sessions.save,
    // A cluster that is not saved has no file to delete.
    delete: () => (status?.session ? sessions.remove(status.session) : reset()),
  };

  async function copyKubectl() {
    const copied = status?.kubectl && (await copy(status.kubectl));
    const text = copied ? "Copied the kubectl command." : "Could not copy: the sandbox must be ready.";
    dispatch({ type: "toast", toast: { text, tone: copied ? "good" : "bad" } });
  }

  function offerLive() {
    if (status?.mode !== "live") return dispatch({ type: "offerLive", offer: {} });
    dispatch({ type: "toast", toast: { text: "This cluster is live already.", tone: "good" } });
  }

  return (id) => {
    const [verb, argument = ""] = id.split(":");
    const page = pages.find((name) => name === argument);
    switch (verb) {
      case "go":
        return page && dispatch({ type: "go", page });
      case "start":
        return dispatch({ type: "go", page: "start" });
      case "whatif":
        return dispatch({ type: "whatIf", form: { tab: tabs.find((tab) => tab === argument) } });
      case "session":
        return ofSession[argument]?.();
      case "undo":
        return snapshots.undo();
      case "snapshot":
        return snapshots.take();
      case "theme":
        return chooseTheme(argument);
      case "open":
        return pickFiles();
      case "import":
        return dispatch({ type: "dialog", dialog: { type: "import", again: argument === "again" } });
      case "live":
        return offerLive();
      case "edit":
        return dispatch({ type: "edit" });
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
      case "generate":
      case "health":
      case "palette":
      case "keys":
      case "report":
        return dispatch({ type: "dialog", dialog: { type: verb } });
    }
  };
}
