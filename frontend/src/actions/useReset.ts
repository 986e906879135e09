import { post } from "../api/client";
import { useToasted } from "../shell/useToasted";
import { useDispatch } from "../shell/workspace";

/** Returns a function that asks, and then empties the cluster. */
export function useReset() {
  const dispatch = useDispatch();
  const reset = useToasted(
    () => {
      dispatch({ type: "clearPanels" });
      return post(["reset"], "");
    },
    () => ({ text: "The cluster is empty again.", tone: "good" }),
  );
  const text = "This empties the cluster and puts the default scheduler back. Snapshots stay, and Undo takes it back.";
  return () =>
    dispatch({
      type: "dialog",
      dialog: { type: "confirm", title: "Reset the cluster?", text, verb: "Reset", run: () => reset.mutate(undefined) },
    });
}
