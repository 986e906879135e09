import { useMutation } from "@tanstack/react-query";
import { queryClient, sessionKey } from "../api/queryClient";

/** Returns a mutation that sends a change of the pool file or the prices, and ends once the views show it. */
export function useSetupChange<Result>() {
  return useMutation({
    mutationFn: (send: () => Promise<Result>) => send(),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: [sessionKey] }),
  });
}
