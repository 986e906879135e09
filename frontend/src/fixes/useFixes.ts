import { skipToken, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { post } from "../api/client";
import { podPath } from "../api/queries";
import { queryClient } from "../api/queryClient";
import { useStatus } from "../api/status";
import type { JoinedHeadline } from "../api/types.gen";
import { useToastMutation } from "../state/useToastMutation";
import { type FixSearch, keptMs, listKey, panelKey, quietMs, searchForFixes } from "./fixesQuery";

/**
 * Fetches the tested fixes for a pod. Testing is costly, so after a change it waits for the cluster to settle, and a
 * change never interrupts it. With noAutoscale, the fixes leave out what the cluster's autoscalers would do.
 */
export function useFixes(pod: string, uid: string, noAutoscale: boolean) {
  const { revision, busy } = useStatus() ?? {};
  const [cancelled, setCancelled] = useState(false);
  const queryKey = [panelKey, pod, uid, noAutoscale];
  const { data, isFetching, refetch } = useQuery({
    queryKey,
    queryFn: ({ signal }) => searchForFixes([...podPath(pod), "fixes"], revision, signal, noAutoscale),
    // The list of Pending pods may have searched already.
    initialData: () => {
      const listed = queryClient.getQueryData<FixSearch>(listKey(uid));
      return listed?.result && !noAutoscale ? listed : undefined;
    },
    gcTime: keptMs,
  });
  // The list of Pending pods shows the same first fix, and need not search for it again.
  useEffect(() => {
    if (data?.result && !noAutoscale) queryClient.setQueryData(listKey(uid), data);
  }, [data, uid, noAutoscale]);

  const outdated = data !== undefined && data.revision !== revision;
  const due = outdated && !busy && !isFetching && !cancelled ? revision : undefined;
  useEffect(() => {
    if (due === undefined) return;
    const timer = setTimeout(refetch, quietMs);
    return () => clearTimeout(timer);
  }, [due, refetch]);

  const stop = useToastMutation(async () => {
    setCancelled(true);
    await queryClient.cancelQueries({ queryKey });
    await post(["fixes", "cancel"], "");
  });
  return {
    result: data?.result,
    error: data?.error,
    testing: isFetching,
    outdated,
    cancelled,
    cancel: () => stop.mutate(undefined),
    retry() {
      setCancelled(false);
      void refetch();
    },
  };
}

/** Returns a pod's headline with what its autoscaler would do, once a search has found that. It starts no search. */
export function useJoinedHeadline(uid: string): JoinedHeadline | undefined {
  const { data } = useQuery<FixSearch>({ queryKey: listKey(uid), queryFn: skipToken, gcTime: keptMs });
  return data?.result?.podHeadline;
}
