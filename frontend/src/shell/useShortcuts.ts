import { useEffect, useEffectEvent } from "react";
import { commands } from "./commands";
import { useCommands } from "./useCommands";
import { useDispatch } from "./workspace";

declare global {
  interface WindowEventMap {
    /** Raised by the native menus, with a command's ID. */
    "schedlab:command": CustomEvent<string>;
  }
}

export function useShortcuts() {
  const dispatch = useDispatch();
  const run = useEffectEvent(useCommands());
  useEffect(() => {
    const stop = new AbortController();
    const onKey = (event: KeyboardEvent) => {
      // A dialog, a tooltip or the editor's search box has the first claim on a key.
      if (event.defaultPrevented) return;
      const modified = (event.ctrlKey || event.metaKey) && !event.altKey;
      const command = modified && commands.find(({ keys }) => keys === `Mod+${event.key.toUpperCase()}`);
      if (command) {
        event.preventDefault();
        run(command.id);
      } else if (event.key === "Escape" && !(event.target instanceof HTMLInputElement && event.target.value)) {
        dispatch({ type: "closePanel" });
      }
    };
    window.addEventListener("keydown", onKey, stop);
    window.addEventListener("schedlab:command", (event) => run(event.detail), stop);
    return () => stop.abort();
  }, [dispatch]);
}
