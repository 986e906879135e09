import { useEffect } from "react";
import { useDispatch } from "./workspace";

/** How this system names the modifier of the shortcuts. */
export const modifier = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl+";

export function useShortcuts() {
  const dispatch = useDispatch();
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      // A dialog, a tooltip or the editor's search box has the first claim on a key.
      if (event.defaultPrevented) return;
      if (event.key === "Escape" && !(event.target instanceof HTMLInputElement && event.target.value)) {
        dispatch({ type: "closePanel" });
      } else if (event.key === "e" && (event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        dispatch({ type: "edit" });
      }
    };
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, [dispatch]);
}
