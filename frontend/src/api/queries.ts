import { keepPreviousData, type UseQueryOptions, useQuery } from "@tanstack/react-query";
import { get, type Params } from "./client";
import { sessionKey, staticQuery } from "./queryClient";
import type { Selection } from "./selection";
import type {
  Abilities,
  AnswerLayout,
  AuditStatus,
  Catalog,
  Cluster,
  ClusterCost,
  Comparison,
  Component,
  Diagnosis,
  Fidelity,
  Found,
  Kind,
  Lesson,
  Metric,
  NodeDetail,
  Overview,
  Pending,
  PodDetail,
  PodEvent,
  PoolFile,
  PoolUse,
  PricesInUse,
  QuestionStatus,
  Queue,
  Resources,
  SessionInfo,
  Settings,
  Snapshot,
  Timeline,
  WhyNot,
  Workloads,
} from "./types.gen";
import { useAfterPaint } from "./useAfterPaint";

/** Which nodes to fetch, and how to group them. */
export type ClusterQuery = {
  /** Undefined lets the server choose, and empty means no grouping. */
  groupBy?: string;
  search?: string;
  namespace?: string;
  only?: string;
  /** A resource, to get a heat map of it in place of cards. */
  heat?: string;
  offset?: number;
  limit: number;
};

/** Fetches a view of the session. While a new request is on its way, the last response stays on screen. */
function useView<T>(segments: string[], params: Params = {}, options: Partial<UseQueryOptions<T>> = {}) {
  return useQuery<T>({
    queryKey: [sessionKey, segments, params],
    queryFn: () => get<T>(segments, params),
    placeholderData: keepPreviousData,
    ...options,
  });
}

/** For what changes without moving the revision. */
const polled = { refetchInterval: 2000, gcTime: 0 };

/** Returns the API route of a pod that is given as NAMESPACE/NAME. */
export const podPath = (pod: string) => ["pods", ...pod.split("/")];

/** How many workloads with Pending pods one page lists. */
export const pendingPageSize = 25;
/** How many workloads with Pending pods are listed above the nodes. */
export const firstPendingCount = 3;
/** How many pods one page of the fidelity report lists. */
export const fidelityPageSize = 10;

/** Fetches the cluster's counts of nodes and pods, and the suffix of the nodes' names. */
export const useSummary = () => useView<Overview>(["summary"]);
/**
 * Fetches a page of nodes with their pods, or a heat map of all nodes. It lets the selected pod's decision show first,
 * since a map of thousands of nodes would hold the panel up.
 */
export function useCluster(query: ClusterQuery, selection?: Selection) {
  const { isPending, isPlaceholderData } = usePod(selection);
  const shown = useAfterPaint(isPending || isPlaceholderData ? undefined : selection);
  const enabled = selection === undefined || selection === shown;
  return useView<Cluster>(["cluster"], { ...query, ...selection }, { enabled });
}
/** Fetches one node with its pods, taints and labels. */
export const useNode = (name: string) => useView<NodeDetail>(["nodes", name]);
/** Fetches a page of the Pending pods, in groups, and the workloads that cannot create their pods. */
export const usePending = (offset: number, limit: number) => useView<Pending>(["pending"], { offset, limit });
/** Fetches the Pending pods of only the first three workloads, which is cheap enough for every page. */
export const useFirstPending = () => usePending(0, firstPendingCount);
/** Fetches a page of workloads, with how their pods are spread. */
export const useWorkloads = (query: Params) => useView<Workloads>(["workloads"], query);
/** Fetches a page of the timeline, newest first. */
export const useTimeline = (query: Params) => useView<Timeline>(["timeline"], query);
/** Fetches the pods, nodes and workloads whose names hold the text. An empty text fetches nothing. */
export const useSearch = (text: string) => useView<Found[]>(["search"], { text }, { enabled: text !== "" });

/** Fetches a pod with the scheduler's decision and its history of attempts. With no selection it fetches nothing. */
export const usePod = ({ pod, ...rest }: Selection = { pod: "" }) =>
  useView<PodDetail>(podPath(pod), rest, { enabled: pod !== "" });
/** Fetches a pod's Kubernetes events. */
export const useEvents = ({ pod, ...rest }: Selection) => useView<PodEvent[]>([...podPath(pod), "events"], rest);
/** Fetches why a pod was or was not placed on one node. */
export const useWhyNot = ({ pod, ...rest }: Selection, node: string) =>
  useView<WhyNot>([...podPath(pod), "nodes", node], rest);

/** Fetches the kinds that the sandbox's API server serves. */
export const useKinds = () => useView<Kind[]>(["kinds"]);
/** Fetches a page of the objects of one resource, such as "pods". */
export const useResources = (resource: string, query: Params) => useView<Resources>(["resources", resource], query);

/** Fetches the scheduler settings with that ID, or with no ID those that run now. */
export const useSettings = (id?: string) => useView<Settings>(["settings"], { id });
/** Polls the scheduler's queues. */
export const useQueues = () => useView<Queue[]>(["queues"], {}, polled);
/** Polls the scheduler's metrics. */
export const useMetrics = () => useView<Metric[]>(["metrics"], {}, polled);
/** Polls the sandbox's processes, with the end of each one's log. */
export const useComponents = () => useView<Component[]>(["components"], {}, polled);

/** Polls the list of saved sessions. */
export const useSessionList = () => useView<SessionInfo[]>(["sessions"], {}, polled);
/** Fetches the session's snapshots, oldest first. */
export const useSnapshotList = () => useView<Snapshot[]>(["snapshots"]);
/** Fetches what differs between two snapshots. An empty `to` stands for the present. */
export const useComparison = (from: string, to: string) => useView<Comparison>(["comparison"], { from, to });

/** Fetches a page of the fidelity report, which compares an import with its source. */
export const useFidelity = (offset: number) => useView<Fidelity>(["fidelity"], { offset, limit: fidelityPageSize });

/** Fetches the what-if answers that were kept for reports. */
export const useFindings = () => useView<AnswerLayout[]>(["findings"]);
/** Fetches the last what-if question, with its progress or its answer. It polls while the question runs. */
export const useLastQuestion = () =>
  useView<QuestionStatus>(
    ["whatif", "progress"],
    {},
    { refetchInterval: ({ state }) => state.data?.state === "running" && 300 },
  );

/** Fetches each pool with its requests, its autoscaler, its limits and its cost. */
export const usePools = () => useView<PoolUse[]>(["pools"]);
/** Fetches what all nodes cost together. */
export const useClusterCost = () => useView<ClusterCost>(["pools", "cost"]);
/** Fetches what the user has said about pools. */
export const usePoolFile = () => useView<PoolFile>(["pools", "file"]);
/** Fetches the price of each type of node, and where the prices are from. */
export const usePrices = () => useView<PricesInUse>(["prices"]);
/** Fetches the audit's state, with a page of what it has found. It polls while the audit runs. */
export const useAuditStatus = (query: Params) =>
  useView<AuditStatus>(["audit", "progress"], query, {
    refetchInterval: ({ state }) => state.data?.state === "running" && 500,
    gcTime: 0,
  });

/** Runs the checks of `schedlab doctor`, and returns their results. */
export const useDoctorReport = () => useQuery({ ...staticQuery<Diagnosis>(["doctor"]), gcTime: 0 });

/** Returns what this front end can do, such as open native file dialogs. */
export const useAbilities = () => useQuery(staticQuery<Abilities>(["abilities"])).data;
/** Returns the built-in node sizes, scheduler presets and Kubernetes versions. */
export const useCatalog = () => useQuery(staticQuery<Catalog>(["catalog"])).data;
/** Returns the guided examples. */
export const useLessons = () => useQuery(staticQuery<Lesson[]>(["lessons"])).data;
