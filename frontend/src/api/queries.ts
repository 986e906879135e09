import { keepPreviousData, QueryClient, useQuery } from "@tanstack/react-query";
import { get } from "./client";
import type { Cluster, Log, Pending, PodDetail, WhyNot } from "./types.gen";

/** Views go stale only when the session's revision moves: see useLiveStatus. */
export const queryClient = new QueryClient({
  defaultOptions: {
    // The server is on this machine, so a browser that believes it is offline must still ask.
    queries: { staleTime: Number.POSITIVE_INFINITY, gcTime: 10_000, retry: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

/** A pod, as NAMESPACE/NAME, and one of its attempts. With no attempt it follows the latest. */
export interface Selection {
  pod: string;
  attempt?: number;
}

export interface ClusterQuery extends Partial<Selection> {
  /** Undefined lets the server choose, and empty means no grouping. */
  groupBy?: string;
  search?: string;
  offset?: number;
  limit: number;
}

export function useCluster(query: ClusterQuery) {
  return useQuery({
    queryKey: ["cluster", query],
    queryFn: () => get<Cluster>(["cluster"], { ...query }),
    placeholderData: keepPreviousData,
  });
}

export function useSummary() {
  return useQuery({
    queryKey: ["summary"],
    queryFn: async () => (await get<Cluster>(["cluster"], { groupBy: "", limit: 1 })).summary,
  });
}

export const pendingPageSize = 25;

export function usePending(offset: number) {
  return useQuery({
    queryKey: ["pending", offset],
    queryFn: () => get<Pending>(["pending"], { offset, limit: pendingPageSize }),
    placeholderData: keepPreviousData,
  });
}

export function usePod({ pod, attempt }: Selection) {
  return useQuery({
    queryKey: ["pod", pod, attempt],
    queryFn: () => get<PodDetail>(["pods", ...pod.split("/")], { attempt }),
    placeholderData: keepPreviousData,
  });
}

export function useWhyNot(pod: string, attempt: number, node: string) {
  return useQuery({
    queryKey: ["whyNot", pod, attempt, node],
    queryFn: () => get<WhyNot>(["pods", ...pod.split("/"), "nodes", node], { attempt }),
    placeholderData: keepPreviousData,
  });
}

/** Logs grow without moving the revision, so they are polled while they are shown. */
export function useLogs() {
  return useQuery({ queryKey: ["logs"], queryFn: () => get<Log[]>(["logs"]), refetchInterval: 2000, gcTime: 0 });
}
