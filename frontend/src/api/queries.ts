import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { get } from "./client";
import type { WhyNot } from "./explain.gen";
import type { Cluster, Log, Pending, PodDetail, Status } from "./view.gen";

/** One pod, and one of its attempts. With no attempt, the last is meant. */
export interface Selection {
  namespace: string;
  name: string;
  attempt?: number;
}

export type Select = (selection: Selection) => void;

/** Reads NAMESPACE/NAME. */
export function selectionOf(pod: string): Selection {
  const [namespace = "", name = ""] = pod.split("/");
  return { namespace, name };
}

const refreshPause = 200;
const reconnectPause = 1000;

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Follows the session, and refreshes every view when it changes. A refresh ends before the next
 * begins, so a burst of changes slows the page's updates and never queues them.
 */
export function useLiveStatus(): { status?: Status; connected: boolean } {
  const client = useQueryClient();
  const [status, setStatus] = useState<Status>();
  const [connected, setConnected] = useState(true);
  useEffect(() => {
    let stopped = false;
    const follow = async () => {
      for (let after = 0; !stopped; ) {
        try {
          const next = await get<Status>(["status"], { after });
          setStatus(next);
          setConnected(true);
          if (next.revision !== after) await Promise.all([client.invalidateQueries(), pause(refreshPause)]);
          after = next.revision;
        } catch {
          setConnected(false);
          after = 0;
          await pause(reconnectPause);
        }
      }
    };
    void follow();
    return () => {
      stopped = true;
    };
  }, [client]);
  return { status, connected };
}

export interface ClusterFilter {
  /** Undefined lets the backend choose, and empty means no grouping. */
  groupBy?: string;
  search: string;
  offset: number;
  limit: number;
}

export function useCluster(filter: ClusterFilter, selected?: Selection) {
  const params = { ...filter, pod: selected && `${selected.namespace}/${selected.name}`, attempt: selected?.attempt };
  return useQuery({ queryKey: ["cluster", params], queryFn: () => get<Cluster>(["cluster"], params) });
}

export function usePending(limit: number) {
  return useQuery({ queryKey: ["pending", limit], queryFn: () => get<Pending>(["pending"], { limit }) });
}

export function usePod({ namespace, name, attempt }: Selection) {
  return useQuery({
    queryKey: ["pod", namespace, name, attempt],
    queryFn: () => get<PodDetail>(["pods", namespace, name], { attempt }),
  });
}

export function useWhyNot({ namespace, name, attempt }: Selection, node: string) {
  return useQuery({
    queryKey: ["whyNot", namespace, name, attempt, node],
    queryFn: () => get<WhyNot>(["pods", namespace, name, "nodes", node], { attempt }),
    placeholderData: undefined,
  });
}

export function useLogs() {
  return useQuery({ queryKey: ["logs"], queryFn: () => get<Log[]>(["logs"]) });
}
