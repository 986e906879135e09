import { useMutation } from "@tanstack/react-query";
import { useDispatch } from "./workspace";
import type { Toast } from "./workspaceState";

/** Runs a change whose only feedback is a toast. With no toast for its result, success goes unremarked. */
export function useToasted<Input, Output>(
  run: (input: Input) => Promise<Output>,
  toast?: (result: Output) => Toast | undefined,
) {
  const dispatch = useDispatch();
  return useMutation({
    mutationFn: run,
    onSuccess: (result) => dispatch({ type: "toast", toast: toast?.(result) }),
    onError: (error) => dispatch({ type: "toast", toast: { text: error.message, tone: "bad" } }),
  });
}
