// Generated from backend/explain/types.go by `make generate`. Do not edit.

/** Status is where a pod stands. */
export type Status = "scheduled" | "pending" | "gated" | "noScheduler" | "terminating" | "finished" | "gone";

/** NodeState is how far a node got in an attempt. */
export type NodeState = "rejected" | "scored" | "passed" | "notExamined";

/** Decision is the whole story of one pod. */
export interface Decision {
  /** Pod is NAMESPACE/NAME. */
  pod: string;
  uid: string;
  status: Status;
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
  /** AlsoFails are filters that the scheduler did not reach, and that a diagnostic pass found would fail. Only attempts in which no node passed get that pass. AlsoDetails has the facts, by plugin. */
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
