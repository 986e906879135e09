// Generated from backend/view/types.go by `make generate`. Do not edit.
import type * as explain from "./explain.gen";
import type * as manifest from "./manifest.gen";

/** Phase is the state of the sandbox. */
export type Phase = "starting" | "ready" | "failed";

/** Status is the state of the session as a whole. */
export interface Status {
  /** Revision rises whenever this or any other view may have changed. */
  revision: number;
  phase: Phase;
  /** Busy says what is going on: a start-up step, or what has yet to settle. It is empty once settled. */
  busy: string;
  /** Error is why the sandbox failed, with the end of the child's log. It may span many lines. */
  error: string;
  /** Timers are sentences about what will happen later by itself. */
  timers: string[];
  /** Notices are things to tell the user once, such as the problems of the file that they opened. */
  notices: string[];
  /** Session is the session's name. It is empty if nothing is kept. */
  session: string;
  kubernetesVersion: string;
  attempts: number;
  /** Kubectl is a shell command that lists the sandbox's pods. It is empty until the sandbox is ready. */
  kubectl: string;
}

/** Cluster is one page of nodes, ordered by group and then by name. */
export interface Cluster {
  summary: Summary;
  /** GroupBy is the label in use, or empty. LabelKeys are the ones worth grouping by. */
  groupBy: string;
  labelKeys: string[];
  /** Groups and Total cover every node that matches the search, not only this page. */
  groups: Group[];
  total: number;
  nodes: Node[];
}

/** Summary counts the whole cluster. */
export interface Summary {
  nodes: number;
  scheduled: number;
  pending: number;
  /** CPUPercent is requests over allocatable. It is not usage. */
  cpuPercent: number;
}

/** Group is the nodes that share a value of the grouping label. The value is empty for those without it. */
export interface Group {
  value: string;
  nodes: number;
}

/** Node is one node's card. */
export interface Node {
  name: string;
  group: string;
  ready: boolean;
  cordoned: boolean;
  taints: string[];
  /** Bars are CPU, memory, and then any extended resources. */
  bars: Bar[];
  /** Pods may be cut short of PodCount. The selected pod is always among them. */
  pods: Pod[];
  podCount: number;
  /** Result is the selected pod's verdict on this node. It is absent if the node is newer than the attempt. */
  result?: explain.NodeResult;
}

/** Bar is how much of one resource a node's pods request. */
export interface Bar {
  resource: string;
  requested: string;
  allocatable: string;
  percent: number;
}

/** Pod is a pod in a list. */
export interface Pod {
  namespace: string;
  name: string;
  /** Workload is such as "Deployment web", or empty for a bare pod. */
  workload: string;
  status: explain.Status;
}

/** Pending is one page of what is not running. */
export interface Pending {
  groups: PendingGroup[];
  /** Total counts the groups on all pages. */
  total: number;
  /** Workloads lack pods that were never created. */
  workloads: explain.WorkloadProblem[];
}

/** PendingGroup is the Pending pods of one workload that share a cause. */
export interface PendingGroup {
  count: number;
  /** Pods are the first few. Verdict is that of the first. */
  pods: Pod[];
  verdict: string;
}

/** PodDetail is what the decision panel shows. */
export interface PodDetail {
  /** Decision holds one attempt at most: the one asked for, or the last. Its node and candidate lists are cut short for a large cluster. */
  decision: explain.Decision;
  history: explain.AttemptSummary[];
  /** NodesOmitted counts the nodes cut from the attempt. */
  nodesOmitted: number;
  yaml: string;
}

/** Applied is what a step did. */
export interface Applied {
  changes: Change[];
  warnings: manifest.Problem[];
}

/** Change is what a step did to one object. */
export interface Change {
  /** Verb is such as created, configured, unchanged, replaced, deleted or scaled. */
  verb: string;
  kind: string;
  namespace?: string;
  name: string;
  note?: string;
}

/** Text is a file's content, decoded. */
export interface Text {
  text: string;
}

/** Log is the end of one child's log. */
export interface Log {
  component: string;
  text: string;
}

/** Failure is the body of every error response. */
export interface Failure {
  error: string;
  /** Problems locate bad input. The list is empty for any other failure. */
  problems: manifest.Problem[];
}
