// Code generated from the Go types by `npm run generate`. DO NOT EDIT.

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
  nodes: ClusterNode[];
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
export interface ClusterNode {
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
  result?: NodeResult;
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
  status: PodStatus;
}

/** Pending is one page of what is not running. */
export interface Pending {
  groups: PendingGroup[];
  /** Total counts the groups on all pages. */
  total: number;
  /** Workloads lack pods that were never created. */
  workloads: WorkloadProblem[];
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
  /** Decision holds one attempt at most: the one asked for, or the last. Its node and candidate
   * lists are cut short for a large cluster. */
  decision: Decision;
  history: AttemptSummary[];
  /** NodesOmitted counts the nodes cut from the attempt. */
  nodesOmitted: number;
  yaml: string;
}

/** Applied is what a step did. */
export interface Applied {
  changes: Change[];
  warnings: Problem[];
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
export interface FileText {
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
  problems: Problem[];
}

/** Status is where a pod stands. */
export type PodStatus = "scheduled" | "pending" | "gated" | "noScheduler" | "terminating" | "finished" | "gone";

/** NodeState is how far a node got in an attempt. */
export type NodeState = "rejected" | "scored" | "passed" | "notExamined";

/** Decision is the whole story of one pod. */
export interface Decision {
  /** Pod is NAMESPACE/NAME. */
  pod: string;
  uid: string;
  status: PodStatus;
  node: string;
  /** Workload is the owner at the top, such as "Deployment web". It is empty for a bare pod. */
  workload: string;
  /** Requests reads like "500m CPU, 512Mi memory". */
  requests: string;
  priority: number;
  verdict: string;
  /** Message is the pod's PodScheduled message. */
  message: string;
  /** Attempts are oldest first. */
  attempts: Attempt[];
  /** WhyNot answers the question about one node, if one was asked. */
  whyNot?: WhyNot;
}

/** WhyNot says why a pod is not on a given node. */
export interface WhyNot {
  node: NodeResult;
  answer: string;
}

/** AttemptSummary is one line of a pod's history. */
export interface AttemptSummary {
  /** Number counts a pod's stored attempts from 1. */
  number: number;
  /** Repeats is how many times in a row the attempt went exactly so. It is at least 1. */
  repeats: number;
  /** Time is when the first of the repeats began and LastTime when the last did, in RFC 3339. */
  time: string;
  lastTime: string;
  /** Outcome is bound, unschedulable, preempting, noNodes, refused or error. */
  outcome: string;
}

/** Attempt is one pass through the scheduler, explained. */
export interface Attempt extends AttemptSummary {
  /** TraceVersion is the version of the format that the attempt was recorded in. */
  traceVersion: number;
  profile: string;
  /** Config identifies the scheduler configuration that made the attempt. */
  config: string;
  /** Milliseconds run from the first filter to the end of binding. */
  milliseconds: number;
  /** Node is the chosen node, or empty. */
  node: string;
  verdict: string;
  /** Message is the scheduler's own text. */
  message: string;
  nodeCount: number;
  /** Filters are the profile's filter plugins in running order. */
  filters: Filter[];
  /** Funnel starts from NodeCount and has a step for each thing that removed nodes. */
  funnel: FunnelStep[];
  /** Blockers group the rejected nodes by cause, closest to fitting first. */
  blockers: Blocker[];
  spreads: Spread[];
  scoring: Scoring;
  /** Nodes come chosen first, then scored (best first), passed, rejected and not examined. */
  nodes: NodeResult[];
  preemption?: Preemption;
  /** Steps are the extension points and extender calls that ran. */
  steps: Step[];
}

/** Filter is one filter plugin's part in an attempt. */
export interface Filter {
  plugin: string;
  /** Applicable is false if the plugin declared that it has nothing to check for this pod. */
  applicable: boolean;
}

/** FunnelStep is one narrowing of the candidates. */
export interface FunnelStep {
  /** Plugin is empty for the step that counts the nodes not examined. */
  plugin: string;
  removed: number;
  remaining: number;
  /** Summary is a few words, such as "short of CPU". */
  summary: string;
}

/** Blocker is a group of nodes rejected for one cause. */
export interface Blocker {
  plugin: string;
  /** Summary is a few words with numbers, such as "920m–2.8 CPU short". */
  summary: string;
  count: number;
  /** Nodes are the first few names. */
  nodes: string[];
  alsoFails: AlsoBlocker[];
}

/** AlsoBlocker is a filter that would fail on Count of a blocker's nodes once the blocker is gone. */
export interface AlsoBlocker {
  plugin: string;
  summary: string;
  count: number;
}

/** Spread is a hard spread constraint with the counts before this pod. */
export interface Spread {
  topologyKey: string;
  selector: string;
  maxSkew: number;
  minDomains: number;
  /** CountsItself means that the pod matches the selector, and so adds to the domain it goes to. */
  countsItself: boolean;
  /** DomainCount may exceed the length of Domains, which then holds the emptiest. */
  domainCount: number;
  domains: Domain[];
}

/** Domain is one value of a topology key. */
export interface Domain {
  name: string;
  pods: number;
  chosen: boolean;
  /** Closed is "tainted" or "cordoned" if the pod can use no node of the domain. */
  closed?: string;
}

/** Scoring is how the feasible nodes were ranked. */
export interface Scoring {
  /** Skipped is a sentence on why there are no scores. It is empty if there are. */
  skipped?: string;
  plugins: ScorePlugin[];
  /** NotApplicable are the score plugins that had nothing to say about this pod. */
  notApplicable: string[];
  runnerUp?: string;
  margin: number;
  /** DecidedBy are the fewest plugins that account for the winner's lead. */
  decidedBy: string[];
  /** Tied counts the nodes that share the top score. It is 0 unless there are several. */
  tied: number;
}

/** ScorePlugin is one column of the score table. */
export interface ScorePlugin {
  plugin: string;
  weight: number;
  /** Uniform means that every scored node got the same, so the plugin changed nothing. */
  uniform: boolean;
}

/** NodeResult is what happened to one node in an attempt. */
export interface NodeResult {
  name: string;
  state: NodeState;
  chosen?: boolean;
  /** Tied means that the node shares the top score with another. */
  tied?: boolean;
  /** Plugin is the filter that rejected the node, Reason its own words, and Badge one word for the cause. */
  plugin?: string;
  reason?: string;
  badge?: string;
  /** Detail gives the facts behind the state. */
  detail?: string;
  /** Passed are the filters that ran before the rejection, deduced from their order. */
  passed?: string[];
  /** AlsoFails are filters that the scheduler did not reach, and that a diagnostic pass found would fail.
   * Only attempts in which no node passed get that pass. AlsoDetails has the facts, by plugin. */
  alsoFails?: string[];
  alsoDetails?: Record<string, string>;
  total?: number;
  scores?: Record<string, Score>;
}

/** Score is one plugin's opinion of one node. */
export interface Score {
  raw: number;
  normalized: number;
  weighted: number;
}

/** Preemption is what evicting other pods could do. */
export interface Preemption {
  /** Summary says what was preempted, or why preemption does not help. */
  summary: string;
  node?: string;
  victims: Victim[];
  candidates: Candidate[];
}

/** Candidate is a node on which preemption was tried out. */
export interface Candidate {
  node: string;
  /** Victims is empty if preemption would not help there. Detail then says why. */
  victims: Victim[];
  budgetViolations: number;
  detail: string;
}

/** Victim is a pod that preemption evicts. */
export interface Victim {
  /** Pod is NAMESPACE/NAME. */
  pod: string;
  priority: number;
  /** Budgets are the PodDisruptionBudgets that the eviction breaks. */
  budgets?: string[];
}

/** Step is one extension point or extender call. */
export interface Step {
  /** Point is such as "PreFilter", "Bind" or "Extender filter". */
  point: string;
  plugins: string[];
  /** Result is the framework's status code, such as Success, Unschedulable or Error. */
  result: string;
  message?: string;
  milliseconds: number;
}

/** WorkloadProblem is a workload that lacks pods which never reached the scheduler. */
export interface WorkloadProblem {
  namespace: string;
  kind: string;
  name: string;
  /** Missing counts the pods that do not exist. */
  missing: number;
  verdict: string;
  /** Message is the controller's own text, if it gave any. */
  message?: string;
}

/** Problem is something to tell the user about a place in their input. */
export interface Problem {
  /** File is empty when the input was no file, such as a flag. */
  file?: string;
  /** Line counts from 1, and is 0 when unknown. */
  line?: number;
  message: string;
}

/** Problems is the error for bad input, as opposed to a failure of the sandbox. */
export type Problems = Problem[];
