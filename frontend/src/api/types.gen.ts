// Code generated from the Go types by `npm run generate`. DO NOT EDIT.

/** Cost is what some nodes cost, or by how much a change of nodes alters the cost. */
export interface Cost {
  /** Hourly is the cost of one hour, and is negative for a saving. It is null if the price of any node is unknown. */
  hourly: number | null;
  /** Currency is an ISO 4217 code, such as USD. */
  currency: string;
  /** Unpriced counts the nodes whose price is unknown. */
  unpriced: number;
  /** Amount is the cost in words and without a sign, as in "$0.25 an hour", "at least $3.10 an hour" or "unknown". */
  amount: string;
  /** Message is a sentence about the change in cost, as in "That costs $0.25 an hour more, or about $184 a month." */
  message: string;
  /** Source has sentences on where the prices came from, with their date. */
  source: string;
}

/** PoolEntry is one pool in the user's pool file, as the page edits it. It has the JSON of a Group. */
export interface PoolEntry {
  name: string;
  /** Min and Max are the fewest and the most nodes that the pool may have. */
  min?: number;
  max: number;
  /** The other fields describe the nodes of a pool that has none now. Resources are a node's allocatable resources. */
  instanceType?: string;
  resources?: Record<string, string>;
  zones?: string[];
  spot?: boolean;
  labels?: Record<string, string>;
  taints?: PoolTaint[];
}

/** PoolTaint is a taint of the nodes of a PoolEntry. */
export interface PoolTaint {
  key: string;
  value?: string;
  effect: string;
}

/** PoolFile is all that the user has said about pools. */
export interface PoolFile {
  pools: PoolEntry[];
}

/** PricesInUse says which prices a session has. */
export interface PricesInUse {
  /** File and Date are those of the user's price file, and Types counts its instance types. File is empty without one. */
  file: string;
  date: string;
  types: number;
  /** Currency is an ISO 4217 code, such as USD. */
  currency: string;
  /** Source has sentences on where the prices of the cluster's nodes come from, and on those that are missing. */
  source: string;
  /** Nodes has the price of each instance type that the cluster's nodes have. */
  nodes: NodePrice[];
  /** Notes say how the price file was read. They are empty unless it has been read just now. */
  notes: string[];
}

/** NodePrice is the price of some nodes that have one instance type, one capacity type and one price. */
export interface NodePrice {
  /** InstanceType is empty for nodes that have no label for it. */
  instanceType: string;
  capacityType: string;
  nodes: number;
  /** Hourly is the price of one node. It is null if that is unknown, and Amount is then "unknown". */
  hourly: number | null;
  amount: string;
  /** From says in a few words where the price is from, as in "built-in table". It is empty if there is no price. */
  from: string;
}

/** Build holds the versions that this program was built from, and its platform. */
export interface Build {
  version: string;
  kubernetesVersion: string;
  goVersion: string;
  /** Platform is the operating system and the architecture, such as "linux/amd64". */
  platform: string;
}

/** Grade says whether a check of the computer has passed. */
export type Grade = "ok" | "warning" | "failed";

/** CheckResult is the result of one check of the computer, such as that of its free memory. */
export interface CheckResult {
  name: string;
  result: Grade;
  /** Detail says what was found, and what to do about a warning or a failure. */
  detail: string;
}

/** Diagnosis is the output of `schedlab doctor`: the program's versions, and the result of every check. */
export interface Diagnosis {
  build: Build;
  checks: CheckResult[];
}

/** Status is a pod's scheduling status. */
export type PodStatus = "scheduled" | "pending" | "gated" | "noScheduler" | "terminating" | "finished" | "gone";

/** NodeState is how far a node got in a scheduling attempt. */
export type NodeState = "rejected" | "scored" | "passed" | "notExamined";

/** Decision explains why one pod is on its node, or why it has none. */
export interface Decision {
  /** Pod is NAMESPACE/NAME. */
  pod: string;
  uid: string;
  status: PodStatus;
  node: string;
  /** Stuck means that the pod has a node, but cannot start or cannot leave. The verdict says why. */
  stuck?: boolean;
  /** Workload is the owner at the top, such as "Deployment web". It is empty for a bare pod. */
  workload: string;
  /** Requests reads like "500m CPU, 512Mi memory". */
  requests: string;
  /** RequestsNote says why Requests is not what the pod's manifest states. It reads like "includes istio-proxy (500m),
   * which a webhook adds", and is empty for most pods. */
  requestsNote?: string;
  priority: number;
  /** RequestAmounts has the requests as numbers: CPU in millicores, and every other resource in its base unit. */
  requestAmounts: Record<string, number>;
  /** Cause is absent unless the pod is waiting for a node. */
  cause?: Cause;
  /** Headline is the answer in at most 200 characters. */
  headline: string;
  /** Verdict is the answer in a few sentences. It begins with the headline, to which that of a Pending pod adds at most
   * two sentences. */
  verdict: string;
  /** Caveats are sentences on why the real cluster might decide otherwise. */
  caveats: string[];
  /** Message is the pod's PodScheduled message. */
  message: string;
  /** Attempts are oldest first. */
  attempts: Attempt[];
  /** WhyNot is absent unless the user has asked about one node. */
  whyNot?: WhyNot;
  /** Successor is absent unless the pod is gone and another has come after it. */
  successor?: Successor;
}

/** Successor is the pod that has taken the place of a deleted one.
 * It is the pod that now has the name, or else the newest that the workload has created since. */
export interface Successor {
  /** Pod is NAMESPACE/NAME. */
  pod: string;
  uid: string;
  /** Summary is a sentence on where it is. */
  summary: string;
}

/** WhyNot says why a pod is not on a given node. */
export interface WhyNot {
  node: NodeResult;
  answer: string;
}

/** AttemptSummary is the time and the outcome of one scheduling attempt. */
export interface AttemptSummary {
  /** Number counts a pod's stored attempts from 1. */
  number: number;
  /** Repeats is how many times in a row the attempt went exactly so. It is at least 1. */
  repeats: number;
  /** Dropped counts the attempts between this one and the next that are no longer kept. */
  dropped?: number;
  /** Time is when the first of the repeats began and LastTime when the last did, in RFC 3339. */
  time: string;
  lastTime: string;
  /** Outcome is bound, unschedulable, preempting, noNodes, refused or error. A dry attempt has fits and
   * wouldPreempt in place of bound and preempting. */
  outcome: string;
}

/** Attempt explains one pass of a pod through the scheduler. */
export interface Attempt extends AttemptSummary {
  /** TraceVersion is the version of the format that the attempt was recorded in. */
  traceVersion: number;
  profile: string;
  /** Dry means that the attempt was made in memory, on a frozen import or in a what-if, and changed nothing. */
  dry?: boolean;
  /** RetriedEarly means that Schedlab asked for the attempt, where Kubernetes would have waited,
   * and that the pod got further than before. */
  retriedEarly?: boolean;
  /** Shared means that the scheduler tried an identical pod in this one's place. */
  shared?: boolean;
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
  /** Nodes come chosen first, then scored (best first), passed, rejected (nearest to fitting first) and not examined. */
  nodes: NodeResult[];
  preemption?: Preemption;
  /** Steps are the extension points and extender calls that ran. */
  steps: Step[];
  /** Notes are what out-of-tree plugins have attached, in order of key. */
  notes?: Note[];
}

/** Note is a text that a plugin has attached to an attempt. */
export interface Note {
  key: string;
  text: string;
}

/** Filter is one filter plugin of an attempt's profile. */
export interface Filter {
  plugin: string;
  /** Applicable is false if the plugin declared that it has nothing to check for this pod. */
  applicable: boolean;
}

/** FunnelStep is how many nodes one plugin removed from an attempt, and how many were left. */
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
  /** Nodes are the first few of the Count nodes. Attempt.Nodes has them all. */
  nodes: string[];
  alsoFails: AlsoBlocker[];
}

/** AlsoBlocker is a later filter that would also fail on some of a Blocker's nodes. Count says on how many. */
export interface AlsoBlocker {
  plugin: string;
  summary: string;
  count: number;
}

/** Spread is a DoNotSchedule topology spread constraint, with its counts before this pod was placed. */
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

/** Domain is one value of a topology key, such as one zone, with the matching pods in it. */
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
  /** Nodes counts those that were scored. */
  nodes: number;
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

/** ScorePlugin is one score plugin that ran in an attempt. */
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
  /** Plugin is the filter that rejected the node. */
  plugin?: string;
  /** Reason is that plugin's own text. */
  reason?: string;
  /** Badge is one word for the cause, such as "Taint". */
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

/** Score is what one plugin gave one node. Weighted is Normalized times the plugin's weight. */
export interface Score {
  raw: number;
  normalized: number;
  weighted: number;
}

/** Preemption explains what preemption did, or could not do, in an attempt in which no node passed. */
export interface Preemption {
  /** Summary says what was preempted, or why preemption does not help. */
  summary: string;
  node?: string;
  victims: Victim[];
  /** Candidates are all of the CandidateCount nodes, except in the window's decision panel, which gets the first 100. */
  candidates: Candidate[];
  candidateCount: number;
}

/** Candidate is a node on which preemption made a dry run. */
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

/** Step is the result of one extension point, or of one call to an extender. */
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
  cause: Cause;
  /** Headline is the verdict's first sentence, in at most 200 characters. */
  headline: string;
  verdict: string;
  /** Message is the controller's own text, if it gave any. */
  message?: string;
}

/** Cause is a stable code for why a pod is Pending, or was never created. The manual lists the codes in docs/causes.md. */
export type Cause = "scheduling-gate" | "kueue" | "other-scheduler" | "group-incomplete" | "not-tried-yet" | "no-nodes" | "node-gone" | "misspelt-label" | "namespace-selector" | "injected-selector" | "pool-empty" | "zone-empty" | "no-matching-node" | "claim-missing" | "storage-class-missing" | "claim-unbound" | "disk-zone-empty" | "local-disk-node-gone" | "csi-driver-missing" | "disk-elsewhere" | "no-volume" | "volume-in-use" | "volume-limit" | "device-plugin" | "resource-missing" | "device-claim" | "misspelt-toleration" | "taint" | "cordoned" | "node-not-ready" | "node-pressure" | "node-uninitialized" | "node-starting" | "node-leaving" | "node-feature" | "nodes-full" | "pinned-node-full" | "pod-limit" | "pod-too-large" | "resize-holds-room" | "terminating-pod" | "nominated-pod" | "host-port" | "gang-does-not-fit" | "anti-affinity" | "rollout-deadlock" | "affinity" | "topology-spread" | "topology-label-missing" | "node-on-its-way" | "autoscaler-at-limit" | "autoscaler-failing" | "preempting" | "fits" | "binding-failed" | "plugin" | "scheduler-error" | "quota" | "class-missing" | "refused" | "paused" | "earlier-replica" | "job-backoff" | "job-failed" | "no-controller";

/** Advice is a step towards placing a Pending pod that the engine cannot test, such as waiting for an autoscaler. */
export interface Advice {
  title: string;
  /** Detail is a sentence or two on how, or on what to expect. It may be empty. */
  detail: string;
  risk: Risk;
  /** Command is a kubectl command to begin with, which names no context. It may be empty. */
  command: string;
}

/** Lesson is one guided example: a few steps that each change the cluster and explain what the scheduler did. */
export interface Lesson {
  /** Name is what `schedlab run --example` takes. */
  name: string;
  /** Title is the lesson's heading. */
  title: string;
  /** Topic is the heading that the lesson is listed under. */
  topic: string;
  /** Summary says in a sentence what the lesson shows. */
  summary: string;
  /** FeatureGates are switched on before the first step. They are written as for --feature-gates. */
  featureGates?: string;
  steps: GuidedStep[];
}

/** GuidedStep is one step of a lesson: a change to the cluster, and what it teaches. */
export interface GuidedStep {
  title: string;
  /** Text says what happened and what to look at. Words in backticks are code. */
  text: string;
  /** Apply is the YAML that the step applies. */
  apply: string;
  /** Look says what the window shows after the step. */
  look: Look;
  /** Checks are what must be true of the cluster after the step, for Text to be true. */
  checks?: Check[];
  /** Says are phrases that must be in the explanation of the pod that Look picks. */
  says?: string[];
}

/** Look names the page, the pod and the tab that the window shows after a step of a lesson. */
export interface Look {
  /** Page is the page to show. If it is empty, that is the cluster page. */
  page?: string;
  /** App picks a pod by the value of its label "app". Of several, it picks the one that the scheduler tried last. */
  app?: string;
  /** Pending makes App pick a pod that has no node. Otherwise it picks one that has. */
  pending?: boolean;
  /** Tab is the tab of the decision panel to show. */
  tab?: string;
  /** Question, if it is set, is asked on the What if page, which then takes the place of Page. */
  question?: Question;
  /** Change, if it is set, is YAML that is put into the editor, for the reader to check. */
  change?: string;
}

/** Phase says whether a session's sandbox is starting, is ready or has failed. */
export type Phase = "starting" | "ready" | "failed";

/** JobState is how far a background job has got, such as an import or a what-if question. */
export type JobState = "idle" | "running" | "done" | "failed" | "cancelled";

/** Status is the state of the open session as a whole, which the window follows. */
export interface Status {
  /** Revision rises whenever this or any other view may have changed. */
  revision: number;
  /** Phase says whether the sandbox is starting, is ready or has failed. */
  phase: Phase;
  /** Busy says what is going on: a start-up step, or what has yet to settle. It is empty once the cluster has settled. */
  busy: string;
  /** Error is why the sandbox failed, with the end of the failed process's log. It may span many lines. */
  error: string;
  /** Timers are sentences about what will happen later by itself. */
  timers: string[];
  /** Evictions are those that NoExecute taints will make once tolerationSeconds have passed. */
  evictions: TimedEviction[];
  /** Paused means that the scheduler takes no pod from its queue. */
  paused: boolean;
  /** SchedulerFault is the stack of a plugin that has panicked or hung.
   * The scheduler is then paused, until it is resumed or its settings are applied again. */
  schedulerFault?: string;
  /** Config is the ID of the scheduler's settings. */
  config: string;
  /** Lesson is how far the session has got in a lesson. It is absent if none has been begun. */
  lesson?: LessonProgress;
  /** Mode says which parts of the sandbox run. */
  mode: Mode;
  /** Origin is where the cluster was imported from. It is absent if it was not imported. */
  origin?: Origin;
  /** Feed is the sync or the replay. It is absent unless one has begun since the session was opened. */
  feed?: Feed;
  /** Undo names the change that an undo would take back. It is empty if there is none. */
  undo: string;
  /** Blank means that nothing has been put into the cluster, so that a reset would lose nothing. */
  blank: boolean;
  /** Notices are things to tell the user once, such as the problems of the file that they opened. */
  notices: string[];
  /** Session is the session's name. It is empty for a temporary session, which is not kept. */
  session: string;
  /** KubernetesVersion is the version of Kubernetes that the sandbox runs. */
  kubernetesVersion: string;
  /** Attempts counts the scheduling attempts that the session has recorded. */
  attempts: number;
  /** Kubectl is a shell command that lists the sandbox's pods. It is empty until the sandbox is ready. */
  kubectl: string;
}

/** TimedEviction is the coming eviction of the pods on one node that tolerate its NoExecute taint only for a while. */
export interface TimedEviction {
  node: string;
  /** Pods counts the pods that will be evicted. */
  pods: number;
  /** Due is when the first of them will be evicted, in RFC 3339. */
  due: string;
}

/** LessonProgress says which step of a lesson was played last in a session, and what came of it. */
export interface LessonProgress {
  /** Name is the lesson's name. */
  name: string;
  /** Step is the number of the step, counted from 1. */
  step: number;
  /** Pod is the pod to look at, as NAMESPACE/NAME, or empty. */
  pod: string;
  /** Misses are sentences on how the cluster differs from what the step claims, as it may after changes by hand. */
  misses: string[];
  /** Digest identifies the cluster as the step left it. It is empty if that held work of the user's own. */
  digest?: string;
}

/** Applied is the result of applying or previewing a step. */
export interface Applied {
  /** Changes say what the step did to each object. */
  changes: Change[];
  /** Warnings are about input that was taken, but may not do what was meant. */
  warnings: Problem[];
}

/** Change is what happened to one object, or to the scheduler: in a step, in a fix, or between two snapshots. */
export interface Change {
  /** Verb is in the past tense, such as created, configured, unchanged, replaced, deleted or scaled. */
  verb: string;
  /** Kind is the object's kind, or "Scheduler". */
  kind: string;
  namespace?: string;
  name: string;
  /** Note gives details, such as "3 of 4 pods evicted". */
  note?: string;
  /** Diff holds the hunks of a unified diff of the object's YAML. A step has it only in a preview. */
  diff?: string;
}

/** Text is the body of a request or a response that is a single text, such as a file's content or a name. */
export interface FileText {
  text: string;
}

/** Component is one process of the sandbox, such as etcd or the scheduler. */
export interface Component {
  name: string;
  /** PID is the ID of the process. */
  pid: number;
  /** Started is when the process was started, in RFC 3339. */
  started: string;
  /** Running is false once the process has exited. */
  running: boolean;
  /** Log is the end of the process's log. */
  log: string;
}

/** Preferences are the user's choices that the window remembers from one launch to the next. */
export interface Preferences {
  /** Theme is "light", "dark", or empty to follow the system. */
  theme: string;
}

/** Abilities say which features of the desktop the page can use, as it can in the window and cannot in a browser. */
export interface Abilities {
  /** Dialogs means that native file dialogs can be shown. */
  dialogs: boolean;
}

/** DialogKind is what a native file dialog asks the user to pick. */
export type DialogKind = "file" | "folder" | "newFile";

/** Failure is the body of every error response of the HTTP API. */
export interface Failure {
  /** Error is the whole message. */
  error: string;
  /** Problems locate bad input. The list is empty for any other failure. */
  problems: Problem[];
}

/** Feed is the progress of a stream of changes into a session: a sync with a cluster, or the replay of a recording. */
export interface Feed {
  /** Replay is true for a replay, and false for a sync. */
  replay: boolean;
  state: FeedState;
  /** Done counts the changes so far. */
  done: number;
  /** Total counts all changes of a replay. It is 0 for a sync. */
  total: number;
  /** Speed is a multiple of real time, or 0 for as fast as the scheduler can follow. */
  speed: number;
  /** Last describes the latest change, such as "Add Pod shop/web-1". It is empty at first. */
  last: string;
  /** Time is when that change happened in the source, in RFC 3339. It is empty at first. */
  time: string;
  /** Error is why the feed is reconnecting, or has failed. */
  error: string;
  /** RecordTo is the file that a sync is recorded in, if any. */
  recordTo: string;
}

/** FeedState says what a sync or a replay is doing. */
export type FeedState = "running" | "paused" | "reconnecting" | "ended" | "failed";

/** FeedAction is a command to a sync or a replay. A sync can only be stopped. */
export type FeedAction = "play" | "pause" | "step" | "stop";

/** FeedControl is a request to play, pause, step or stop a sync or a replay. */
export interface FeedControl {
  action: FeedAction;
  /** Speed is for FeedPlay. It is a multiple of real time, or 0 for as fast as the scheduler can follow. */
  speed: number;
}

/** Fidelity is the report on how closely an import matches its source: what was read, skipped and changed, and whether
 * the two schedulers agree. */
export interface Fidelity {
  /** Session is the session's name. */
  session: string;
  mode: Mode;
  origin: Origin;
  /** Kinds count the objects that were read. */
  kinds: KindCount[];
  /** Skipped are sentences about what the import left out, each with its count. */
  skipped: string[];
  /** Changed are sentences about what the import altered, each with its count. */
  changed: string[];
  /** Admission is what the source's admission adds to new pods, as learned from the imported ones. */
  admission: AdmissionRule[];
  /** ClusterRole is YAML that grants all that an import reads. It is empty if nothing was forbidden. */
  clusterRole: string;
  /** Schedulers are those that pods name, other than default-scheduler. */
  schedulers: OtherScheduler[];
  /** SuggestedVersion is the version nearest to the source's that can be emulated, such as "1.34".
   * It is empty if that version runs already. */
  suggestedVersion: string;
  /** Pods is one page of the pods that both schedulers had to place. Those on which they differ come first. */
  pods: PodAgreement[];
  /** Agreements count those pods on all pages, by result. A result that no pod has is left out. */
  agreements: AgreementCount[];
  /** Moved is the first page of the changes that going live made. Each has a Note. */
  moved: Change[];
  /** MovedCount counts those changes on all pages. */
  movedCount: number;
}

/** AdmissionRule is one thing that the source cluster's admission adds to pods, and that Schedlab adds to new pods too. */
export interface AdmissionRule {
  /** ID names the rule, such as "container/istio-proxy". It stays the same from one import to the next. */
  id: string;
  /** Text says in sentences what is added, and to which pods. */
  text: string;
  /** On is false if the user has switched the rule off. */
  on: boolean;
}

/** AdmissionSwitches switches rules of admission on and off, by their IDs. */
export interface AdmissionSwitches {
  on?: string[];
  off?: string[];
}

/** OtherScheduler is a scheduler of the source cluster whose code and settings Schedlab does not have. */
export interface OtherScheduler {
  /** Name is the schedulerName that pods give. */
  name: string;
  /** Pods counts the pods that name it. */
  pods: number;
  /** Pending counts those of them that have no node. */
  pending: number;
  /** Approximated means that a profile of kube-scheduler stands in for it. */
  approximated: boolean;
}

/** Agreement says how the decision of Schedlab's scheduler on a pod compares with that of the source cluster's. */
export type Agreement = "differs" | "similar" | "unknown" | "agrees";

/** AgreementCount is how many pods have one result in the comparison of the two schedulers. */
export interface AgreementCount {
  result: Agreement;
  pods: number;
}

/** PodAgreement compares the decisions of Schedlab's scheduler and of the source cluster's on one pod. */
export interface PodAgreement {
  namespace: string;
  name: string;
  uid: string;
  result: Agreement;
  /** Source is the message of the source cluster's scheduler, or reads like "Bound to node-a.". It may be empty. */
  source: string;
  /** Ours is the same for Schedlab's scheduler. */
  ours: string;
  /** Why is a sentence on the difference. It is empty if they agree. */
  why: string;
  /** OnlyAddsReasons means that the two differ only in that Schedlab gives more reasons than the source. */
  onlyAddsReasons?: boolean;
}

/** SourceOutcome is what happened to a pod in the cluster that it was imported from. */
export interface SourceOutcome {
  /** Message is the message of the pod's PodScheduled condition there. */
  message: string;
  /** Node is where the pod was bound during a sync or a replay. */
  node: string;
  /** Events are those of the source's schedulers and autoscalers, oldest first. */
  events: PodEvent[];
  /** Agreement compares that with Schedlab's decision. It is absent for a pod that was placed before the import. */
  agreement?: PodAgreement;
}

/** Mode says which parts of a session's sandbox run. */
export type Mode = "live" | "frozen" | "following";

/** Contexts lists the contexts of a kubeconfig. */
export interface Contexts {
  /** Kubeconfig is the file that was read, or a list of them as in KUBECONFIG. */
  kubeconfig: string;
  /** Current is the name of the kubeconfig's current-context. */
  current: string;
  contexts: Context[];
}

/** Context is one context of a kubeconfig: a cluster, and a user to log in to it as. */
export interface Context {
  name: string;
  /** Server is the URL of the cluster's API server. */
  server: string;
  /** User is the name of the kubeconfig's user entry. */
  user: string;
  /** Namespace is the context's default namespace. It may be empty. */
  namespace: string;
  /** Command is the credential plugin that logging in runs on this machine, with its environment, as a shell would
   * read it. It is often empty. */
  command: string;
}

/** ImportRequest says what to import: the Recording or the dump in From if either is set, and else a cluster. */
export interface ImportRequest extends ImportFilter {
  /** Kubeconfig is the file to read the cluster with. If it is empty, it is the one that kubectl would take. */
  kubeconfig?: string;
  /** Context names a context of the kubeconfig. If it is empty, it is the current one. */
  context?: string;
  /** Approved is the context's Command, once the user has seen it. No other command is run. */
  approved?: string;
  /** From is a file or a folder of kubectl's output. */
  from?: string;
  /** Recording is the file of a recorded sync, to replay. */
  recording?: string;
  /** Sync keeps following the cluster's changes after the import. */
  sync?: boolean;
  /** RecordTo is a file that a sync also writes the changes to. */
  recordTo?: string;
  /** Overwrite allows RecordTo to replace a file that exists. */
  overwrite?: boolean;
  /** Session is the session to create, or to add a snapshot to. Without it, the session is named after the source. */
  session?: string;
}

/** ImportFilter limits an import to a part of the cluster. */
export interface ImportFilter {
  /** Namespaces are those to import. None means all. */
  namespaces?: string[];
  /** Selector is a label selector for pods and their workloads. */
  selector?: string;
  /** NodeSelector is a label selector for nodes. */
  nodeSelector?: string;
}

/** KindState says how far an import has got with one kind of object. */
export type KindState = "waiting" | "reading" | "read" | "forbidden" | "absent";

/** KindCount says how many objects of one kind an import has read. */
export interface KindCount {
  kind: string;
  state: KindState;
  /** Count is how many have been read so far. */
  count: number;
  /** Total is how many the cluster said that it has, or 0 if it did not say. */
  total: number;
}

/** Access is the result of checking, before an import, which kinds the user may read in a cluster. */
export interface Access {
  /** Version is the API server's version. */
  version: string;
  /** Kinds has each kind that an import reads. One that the user may read is KindWaiting. */
  kinds: KindCount[];
  /** OnlyNamespace is set if pods can be listed in that namespace alone. The import then keeps to it. */
  onlyNamespace: string;
  /** ClusterRole is YAML that grants all that an import reads. It is empty if nothing is forbidden. */
  clusterRole: string;
}

/** ImportProgress is the state of the import, or of the access check, that was begun last. */
export interface ImportProgress {
  state: JobState;
  /** Doing names the present stage, such as "Reading the cluster". */
  doing: string;
  /** Kinds count the objects that have been read so far. */
  kinds: KindCount[];
  /** Waiting is a sentence on a request that is slow or is being tried again. It is empty if none is. */
  waiting?: string;
  /** Log is what the login command has written to stderr, such as a code to enter in a browser. */
  log: string;
  /** Error is why the job failed. It may span many lines. */
  error: string;
}

/** Origin says where an imported cluster came from, and when. */
export interface Origin extends ImportFilter {
  /** Name is the name of the kubeconfig's context, or of the file. */
  name: string;
  /** Server is the URL of the API server. It is empty for a file. */
  server: string;
  /** SourceID tells apart two files of one name: it is a keyed digest of the file's full path.
   * It is empty for a cluster or a pipe. */
  sourceId?: string;
  /** Version is the API server's version or, for a file, that of the newest kubelet. It may be empty. */
  version: string;
  /** Taken is when the cluster was read, in RFC 3339. For a file it is the latest time that its objects mention. */
  taken: string;
  /** FollowedUntil is the time of the last change that a sync or a replay has brought, in RFC 3339.
   * It is empty if none has. */
  followedUntil?: string;
  /** Snapshot names the snapshot that keeps the cluster as it was imported. */
  snapshot: string;
  /** Partial means that something which bears on scheduling is missing from the import. */
  partial: boolean;
  /** Cautions are sentences that say what is missing, and what follows from that. */
  cautions: string[];
}

/** Summary counts the nodes and the pods of the whole cluster. */
export interface Summary {
  nodes: number;
  /** Scheduled counts the pods that have a node. */
  scheduled: number;
  /** Pending counts the pods that have none. */
  pending: number;
  /** CPUPercent is the pods' CPU requests as a percentage of the nodes' allocatable CPU. It is not usage. */
  cpuPercent: number;
}

/** PodEvent is a Kubernetes Event about a pod. */
export interface PodEvent {
  /** Time is when it last happened, in RFC 3339. */
  time: string;
  /** Warning is true for the type Warning, and false for Normal. */
  warning: boolean;
  /** Reason is a short code, such as FailedScheduling. */
  reason: string;
  /** Source is the component that reported the event, such as default-scheduler. */
  source: string;
  message: string;
  /** Count is how often it has happened. */
  count: number;
}

/** Share is how many of a workload's running pods are in one zone or on one node. */
export interface Share {
  /** Name is the name of the zone or the node. */
  name: string;
  pods: number;
}

/** Kind is a kind of object that the sandbox's API server serves, as `kubectl api-resources` lists it. */
export interface Kind {
  kind: string;
  apiVersion: string;
  /** Resource names the kind as kubectl would, such as "deployments.apps". */
  resource: string;
  /** Namespaced is false for a cluster-scoped kind. */
  namespaced: boolean;
}

/** Resources is one page of the table that `kubectl get` would print for a kind. */
export interface Resources {
  /** Columns are the API server's own headings, without that of the name. */
  columns: string[];
  rows: Row[];
  /** Total counts the rows on all pages. */
  total: number;
}

/** Row is one object in the table of Resources. */
export interface Row {
  namespace: string;
  name: string;
  /** Cells has one text for each of the table's columns. */
  cells: string[];
}

/** Risk is how much a change may harm the services that run in the cluster. */
export type Risk = "low" | "medium" | "high";

/** Settings are all that a scheduler is started with: its configuration, feature gates, version and binary. */
export interface Settings {
  /** Config is a KubeSchedulerConfiguration as YAML. */
  config: string;
  /** FeatureGates are written as for the flag --feature-gates. */
  featureGates: string;
  /** EmulatedVersion is written as for the flag --emulated-version. */
  emulatedVersion: string;
  /** SchedulerBinary is the path of a scheduler with plugins of its own. Without it, Schedlab's own scheduler runs. */
  schedulerBinary?: string;
  /** UntrustedBinary is the scheduler binary that the session was made with, if this user has never named it.
   * It is only shown, and never run. */
  untrustedBinary?: string;
  /** Annotations says whether pods get kube-scheduler-simulator's annotations: auto, on or off. Empty means auto. */
  annotations?: string;
  /** AllowExtenders is the user's consent to call the configuration's extenders. It is never stored. */
  allowExtenders: boolean;
  /** AllowExtenderBind is the user's consent to let an extender bind pods. It is never stored. */
  allowExtenderBind: boolean;
}

/** Resolved is the setup that the scheduler derives from some Settings, with all defaults filled in. */
export interface Resolved {
  profiles: Profile[];
  gates: Gate[];
  /** Custom names the binary's out-of-tree plugins, enabled or not. */
  custom?: string[];
  /** Extenders counts the extenders that the configuration names. */
  extenders: number;
  /** Notes are sentences about settings that are valid, but may not do what was meant. */
  notes: string[];
}

/** Profile is one scheduler profile: a schedulerName, and the plugins that place the pods which give that name. */
export interface Profile {
  /** Name is the schedulerName. */
  name: string;
  plugins: ProfilePlugin[];
  /** FitStrategy is the scoring strategy of NodeResourcesFit, such as LeastAllocated. */
  fitStrategy: string;
}

/** Plugin is one enabled plugin of a scheduler profile. */
export interface ProfilePlugin {
  name: string;
  /** Points are the extension points that the plugin runs at, such as Filter and Score. */
  points: string[];
  /** Weight multiplies the plugin's scores. It is 0 unless Score is among the points. */
  weight: number;
}

/** Gate is a Kubernetes feature gate that can be set. */
export interface Gate {
  name: string;
  /** Stage is ALPHA, BETA, GA or DEPRECATED. */
  stage: string;
  /** Default is the gate's value if it is not set. */
  default: boolean;
  /** Enabled is the gate's value under the settings. */
  enabled: boolean;
}

/** Queue is one of the scheduler's queues of pods that have no node. */
export interface Queue {
  /** Name is active, backoff, unschedulable or gated. */
  name: string;
  /** Count is the number of pods in the queue. */
  count: number;
  /** Pods are the first few, as NAMESPACE/NAME, in the order of the queue's sort plugin. */
  pods: string[];
}

/** Metric is one of the scheduler's Prometheus series. */
export interface Metric {
  name: string;
  /** Help is the scheduler's own description of the metric. */
  help: string;
  labels: Record<string, string>;
  /** Value is that of a counter or a gauge. For a histogram it is the sum of the observations. */
  value: number;
  /** Count is the number of a histogram's observations. */
  count: number;
}

/** Catalog lists the built-in choices that the window's forms offer. */
export interface Catalog {
  /** Sizes are those of new nodes. */
  sizes: NodeSize[];
  presets: Preset[];
  /** Versions are those of Kubernetes that can be emulated. The last is the one that Schedlab is built with. */
  versions: string[];
}

/** NodeSize is a ready-made size for new nodes. */
export interface NodeSize {
  name: string;
  /** CPU is a quantity, such as "4". */
  cpu: string;
  /** Memory is a quantity, such as "16Gi". */
  memory: string;
  /** GPUs is a quantity. It is empty for a node that has none. */
  gpus: string;
}

/** Preset is a ready-made scheduler configuration. */
export interface Preset {
  name: string;
  /** Config is a KubeSchedulerConfiguration as YAML. */
  config: string;
}

/** Schema describes the fields of one kind of object, for the YAML editor. */
export interface Schema {
  /** Root is the kind's own entry in Types. It is empty for a kind that is not built in. */
  root: string;
  /** Types holds the fields of the kind and of each type that it contains, by the type's name and then the field's. */
  types: Record<string, Record<string, Field>>;
}

/** Field describes one field of a type in a Schema. */
export interface Field {
  /** Type describes the value, such as "string" or "list of Container". */
  type: string;
  /** Ref is the entry in the schema's Types of the value, of each item of a list, or of each value of a map. */
  ref?: string;
  /** List means that the value is a list. */
  list?: boolean;
  /** Map means that the value is a mapping with keys of the user's choice. */
  map?: boolean;
  /** Required means that the field must be set. */
  required?: boolean;
  /** Choices are the allowed values of an enumeration. */
  choices?: string[];
  /** Description is Kubernetes' own documentation of the field. */
  description: string;
}

/** SessionInfo describes one stored session, for a list of sessions. */
export interface SessionInfo {
  name: string;
  /** Changed is when the session was last written, in RFC 3339. */
  changed: string;
  /** Bytes is the size of the session's file. */
  bytes: number;
  /** Nodes counts the nodes of the session's cluster. */
  nodes: number;
  /** Pods counts the pods of the session's cluster. */
  pods: number;
  /** Snapshots counts the session's snapshots. */
  snapshots: number;
  /** Problem says why the file cannot be read, if it cannot. */
  problem?: string;
}

/** SessionChange is a request to create, open, rename, copy or delete a session or a snapshot.
 * Each route reads the fields that it needs. */
export interface SessionChange {
  /** Name names the session. It is empty for the open one. */
  name?: string;
  /** Snapshot names a snapshot of the session. */
  snapshot?: string;
  /** NewName is the name for what is created or renamed. */
  newName?: string;
  /** Wish is the text that a new session's name is derived from, if NewName is empty. */
  wish?: string;
}

/** OwnWork says which parts of a session hold something that the user has made, and might lose. */
export interface OwnWork {
  /** Cluster is set for objects or scheduler settings that no lesson has put there. */
  cluster: boolean;
  /** Records is set for notes, snapshots or kept answers. These outlast a reset. */
  records: boolean;
}

/** NotesEdit is a request to save a session's notes. */
export interface NotesEdit {
  /** Text is the notes as the user has edited them. */
  text: string;
  /** Base is the text that was edited. With it, what others have written since is kept.
   * Without it, Text replaces the notes. */
  base?: string;
}

/** Saved is the answer to a request to save a file, such as a report or an export. */
export interface Saved {
  /** Download means that there is no native dialog, so the page must fetch the file itself. */
  download: boolean;
  /** Name is what to call a download. */
  name: string;
  /** Path is where the file was saved. It is empty if the dialog was cancelled. */
  path: string;
}

/** Snapshot is a named state of a session's cluster and scheduler settings, which can be restored. */
export interface Snapshot {
  name: string;
  /** Time is when the snapshot was taken, in RFC 3339. */
  time: string;
  /** Summary counts the nodes and the pods at that time. */
  summary: Summary;
  /** Config is the ID of the scheduler's settings. */
  config: string;
}

/** Comparison is the difference between two states of a cluster, such as a snapshot and the present. */
export interface Comparison {
  /** Headline sums the difference up in a sentence. */
  headline: string;
  /** Changes are to objects and to the scheduler's settings. Pods that a workload owns are only among the Moves. */
  changes: Change[];
  /** DiffsOmitted counts the Changes that have no diff, because there are too many. */
  diffsOmitted?: number;
  /** Moves are the pods whose node differs. */
  moves: Move[];
}

/** Move is a pod whose node differs between two states of a cluster.
 * A workload's pod that was replaced is paired with its replacement. */
export interface Move {
  namespace: string;
  /** Workload names the pod's owner, such as "Deployment web". It is empty for a bare pod. */
  workload: string;
  /** From is the pod in the earlier state. It is absent for a pod that is new. */
  from?: Place;
  /** To is the pod in the later state. It is absent for a pod that is gone. */
  to?: Place;
}

/** Place is a pod's name and its node, at one end of a Move. */
export interface Place {
  pod: string;
  /** Node is empty if the pod is Pending. */
  node: string;
}

/** StepSource says where the window's steps come from: a text, files, a folder, a Helm chart or a Kustomize overlay. */
export interface StepSource {
  /** Text is the editor's YAML. It is read only if there are no Paths. */
  text?: string;
  /** Paths name one step each. They are within Upload if that has files, and else on the machine that runs Schedlab. */
  paths?: string[];
  upload?: InputFile[];
  /** Values, Set, Release and Namespace are what the command line has as --values, --set, --release and -n. */
  values?: InputFile[];
  set?: string[];
  release?: string;
  namespace?: string;
}

/** InputFile is a file that a browser has sent, or else one on the machine that runs Schedlab. */
export interface InputFile {
  /** Path is relative, with slashes, for a file that was sent. */
  path: string;
  /** Data is the content of a file that was sent, in base 64. */
  data?: string;
}

/** CheckRequest asks what a change would make worse. */
export interface CheckRequest {
  change: StepSource;
  /** Base is the previous version. What it has and the change lacks is deleted. */
  base?: StepSource;
  /** NoAutoscale checks the change only on today's nodes. */
  noAutoscale?: boolean;
}

/** ChoicesRequest asks what can be read as steps among the files and folders that the user has given. */
export interface ChoicesRequest {
  /** Paths are files and folders on the machine that runs Schedlab. */
  paths: string[];
  /** Uploaded means that Paths are those of all the files in an upload. */
  uploaded: boolean;
}

/** StepForm is how a step is written. */
export type StepForm = "chart" | "overlay" | "manifests";

/** StepChoice is one chart, one overlay or one set of manifests among the files that the user has given. */
export interface StepChoice {
  /** Name begins with the name of the file or the folder that was given. */
  name: string;
  form: StepForm;
  /** Paths are those for a StepSource. */
  paths: string[];
  /** Obvious marks the choice that is surely meant. At most one has it. */
  obvious: boolean;
}

/** Format is the name of an output format, as -o takes it. */
export type Format = "text" | "json" | "html" | "md" | "csv" | "scores-csv" | "manifests" | "expect" | "simulator" | "simulator-json";

/** Event is the sort of thing that a timeline entry tells of. */
export type TimelineEvent = "created" | "attempted" | "preempting" | "bound" | "evicted" | "finished" | "deleted" | "changed";

/** Overview is what every page needs to know of the whole cluster. */
export interface Overview extends Summary {
  /** NodeSuffix is the DNS suffix that the nodes' names share, and that the page leaves out. It may be empty. */
  nodeSuffix: string;
  /** ShortNames are the names of the nodes that have the suffix, without it. The page finds them in sentences. */
  shortNames?: string[];
}

/** Cluster is the view of the nodes that match a query, ordered by group and then by name.
 * It has one page of cards, or a cell of the heat map for every node. */
export interface Cluster {
  /** GroupBy is the label in use, "(pool)" or empty. LabelKeys are the labels worth grouping by. */
  groupBy: string;
  labelKeys: string[];
  /** HasPools means that a label of some node names its pool. */
  hasPools: boolean;
  /** Namespaces are those that have pods, and Resources those that nodes have bars for. */
  namespaces: string[];
  resources: string[];
  /** Groups and Total cover every node that matches, not only this page. */
  groups: Group[];
  total: number;
  nodes: ClusterNode[];
  /** Cells take the place of Nodes in a heat map. */
  cells: Cell[];
}

/** Cell is one node of the heat map. */
export interface Cell {
  name: string;
  /** Percent is how much of the chosen resource is requested. */
  percent: number;
  /** Closed is "NotReady" or "Cordoned", if the node is. */
  closed?: string;
  /** Result is the selected pod's result on this node, without its details. */
  result?: NodeResult;
}

/** Group is the nodes that share a pool, or a value of the grouping label. The value is empty for those without one. */
export interface Group {
  value: string;
  nodes: number;
}

/** Node is what the cluster view shows of one node on its card. */
export interface ClusterNode {
  name: string;
  group: string;
  ready: boolean;
  cordoned: boolean;
  taints: string[];
  /** Pool and InstanceType are absent if no label names them. */
  pool?: string;
  instanceType?: string;
  /** Spot means that the node is a spot or preemptible instance. */
  spot?: boolean;
  /** Bars are CPU, memory, and then any extended resources. */
  bars: Bar[];
  /** Pods may be fewer than PodCount. The selected pod is always among them. */
  pods: Pod[];
  podCount: number;
  /** Terminating is how many of the PodCount pods are being deleted. Their requests are still in the Bars. */
  terminating?: number;
  /** Result is the selected pod's result on this node. It is absent if the node is newer than the attempt. */
  result?: NodeResult;
}

/** NodeDetail is what the node panel shows. Its Taints and Labels read as kubectl takes them. */
export interface NodeDetail extends ClusterNode {
  labels: string[];
}

/** Bar is how much of one resource a node's pods request. */
export interface Bar {
  resource: string;
  requested: string;
  allocatable: string;
  percent: number;
}

/** Pod is what any list shows of one pod. */
export interface Pod {
  namespace: string;
  name: string;
  /** Workload is such as "Deployment web", or empty for a bare pod. */
  workload: string;
  status: PodStatus;
  priority: number;
  /** Stuck means that the pod has a node, but cannot start or cannot leave. Its verdict says why. */
  stuck?: boolean;
  /** Requests reads like "500m CPU, 512Mi memory". Only the node panel gets it. */
  requests?: string;
}

/** Pending is one page of the pods that have no node, and the workloads whose pods were never created. */
export interface Pending {
  groups: PendingGroup[];
  /** Total counts the workloads and bare pods on all pages. A page has all the groups of each of its workloads. */
  total: number;
  /** Workloads lack pods that were never created. They are the first 500 of WorkloadCount. */
  workloads: WorkloadProblem[];
  workloadCount: number;
}

/** PendingGroup is the Pending pods of one workload that share a cause. */
export interface PendingGroup {
  count: number;
  /** Pods are the first few of Count. */
  pods: Pod[];
  /** UID, Cause, Headline and Verdict are those of the first pod. */
  uid: string;
  cause: Cause;
  headline: string;
  verdict: string;
  /** Varies means that another pod's headline has other details, such as the name of its own claim. */
  varies?: boolean;
}

/** PodDetail is what the decision panel shows about one pod. */
export interface PodDetail {
  /** Decision holds one attempt at most: the one asked for, or the last. Its node and candidate
   * lists are cut short for a large cluster. */
  decision: Decision;
  history: AttemptSummary[];
  /** NodesOmitted counts the nodes cut from the attempt. */
  nodesOmitted: number;
  yaml: string;
  /** Gates are the pod's scheduling gates. */
  gates: string[];
  /** Source is absent unless the pod was imported and its cluster said something about it. */
  source?: SourceOutcome;
}

/** Found is a pod, node or workload whose name matches a search. */
export interface Found {
  kind: string;
  namespace: string;
  name: string;
}

/** Workloads is one page of the objects that create pods.
 * A Deployment or a custom resource stands for its ReplicaSets. */
export interface Workloads {
  rows: Workload[];
  total: number;
}

/** Workload is one workload and where its pods are. */
export interface Workload {
  kind: string;
  namespace: string;
  name: string;
  /** Custom means that it is a custom resource, which is known only as the owner of its pods or of its ReplicaSets. */
  custom?: boolean;
  /** Requests are those of the newest pod. */
  requests: string;
  scalable: boolean;
  desired: number;
  ready: number;
  pending: number;
  finished: number;
  /** Failed means that it is a Job that has failed. */
  failed?: boolean;
  /** Terminating counts the pods that are being deleted. They are not among Ready, Pending, Zones and Nodes. */
  terminating?: number;
  /** Stuck counts the other pods that have a node, but cannot start or cannot leave. */
  stuck?: number;
  /** Zones has every zone of the cluster, by name. */
  zones: Share[];
  /** Nodes are the first few of NodeCount, those with most pods first. */
  nodes: Share[];
  nodeCount: number;
  /** Pods are the first few of PodCount, Pending ones first. */
  pods: Pod[];
  podCount: number;
}

/** Timeline is one page of what has happened in a session, newest first. */
export interface Timeline {
  entries: TimelineEntry[];
  total: number;
}

/** TimelineEntry is one change to an object, or one scheduling attempt. */
export interface TimelineEntry {
  /** Time is in RFC 3339. */
  time: string;
  event: TimelineEvent;
  /** Kind is the object's, or "Scheduler". */
  kind: string;
  namespace: string;
  name: string;
  uid: string;
  /** Attempt is the number of the pod's attempt that this is, or 0. */
  attempt: number;
  /** Dry means that the attempt was made in memory, and changed nothing. */
  dry?: boolean;
  text: string;
}

/** Pools are the pools of a cluster, and what they cost together. */
export interface Pools extends ClusterCost {
  /** Pools are in order of name. The nodes that are in no pool come last. */
  pools: PoolUse[];
}

/** ClusterCost is what all nodes of a cluster cost. */
export interface ClusterCost {
  /** Total is null if no node has a known price. Unless the cluster has no nodes, Note then says how to get prices. */
  total: Cost | null;
  note: string;
}

/** PoolAutoscaler is what adds and removes the nodes of a pool. */
export type PoolAutoscaler = "karpenter" | "karpenterWithoutNodePool" | "clusterAutoscaler" | "noneKnown";

/** PoolLimit is how much of one of its limits a pool's nodes take up. */
export interface PoolLimit {
  /** Resource is the name of a resource, or "nodes". */
  resource: string;
  used: string;
  limit: string;
  percent: number;
}

/** PoolUse is one pool: how much of its nodes their pods request, how far it may grow, and what it costs. */
export interface PoolUse {
  /** Pool is empty for the nodes that are in no pool. */
  pool: string;
  nodes: number;
  /** Spot counts the spot instances among the nodes, and Closed those that are cordoned or NotReady. */
  spot: number;
  closed: number;
  bars: Bar[];
  autoscaler: PoolAutoscaler;
  /** Limits are those of its NodePool, or its max in the pool file. Min is its min in that file. */
  limits: PoolLimit[];
  min: number;
  /** Cost is null if the pool has no nodes, or if no node of the whole cluster has a known price. */
  cost: Cost | null;
}

/** AuditStatus is the state of the window's audit, with what it has found so far. */
export interface AuditStatus {
  state: JobState;
  /** Doing, Done, Total and SecondsLeft are the progress of an audit that is running, as for a what-if. */
  doing: string;
  done: number;
  total: number;
  secondsLeft: number;
  error: string;
  /** Stale means that the cluster or its settings have changed since the audit began. */
  stale: boolean;
  /** NoAutoscale means that the audit is only of today's nodes. */
  noAutoscale: boolean;
  /** Kept means that the audit has been kept for the session's reports. */
  kept: boolean;
  found: AuditPage;
}

/** AuditPage is what the Overview page shows of an audit, for all namespaces or for one. */
export interface AuditPage {
  /** Findings are one page of FindingCount. */
  findings: Finding[];
  findingCount: number;
  /** Severities counts the findings of all pages by severity. */
  severities: Record<string, number>;
  zones: ZoneColumn[];
  /** Harmed are the workloads that the loss of some zone takes down or degrades, the worst first. Recovering are those
   * that always recover. Each list has the first 500 of its count. */
  harmed: ZoneLossesOf[];
  harmedCount: number;
  recovering: ZoneLossesOf[];
  recoveringCount: number;
  notes: string[];
}

/** ZoneColumn is one zone in the grid of workloads against zones. */
export interface ZoneColumn {
  zone: string;
  /** StayDown counts the workloads that stay down if the zone is lost. */
  stayDown: number;
  /** Question is the what-if that loses the zone. */
  question: Question;
}

/** Topic says which question is asked. */
export type Topic = "compare" | "drain" | "sweep" | "upgrade" | "fit" | "add-nodes" | "shrink" | "fixes" | "check" | "audit" | "scale" | "autoscale" | "consolidate" | "timings";

/** Question is a what-if question: a topic, and the parameters that this topic reads. */
export interface Question {
  topic: Topic;
  /** Seed decides between nodes with equal scores. */
  seed?: number;
  /** NoAutoscale leaves out what the cluster's autoscalers would do. */
  noAutoscale?: boolean;
  /** A and B are the scheduler settings to compare. Without A, side A has the session's settings. */
  a?: Settings;
  b?: Settings;
  /** Seeds is how many seeds compare or check tries, starting from Seed. 0 means 5 for compare, and 3 for check. */
  seeds?: number;
  /** Nodes are the names of the nodes to drain. */
  nodes?: string[];
  /** Selector is a label selector for the nodes to drain. It limits those of a sweep, an upgrade, a shrink or a
   * consolidation. */
  selector?: string;
  /** Lose has the nodes of a drain or a sweep fail, which no PodDisruptionBudget can stop. */
  lose?: boolean;
  /** Gone, together with Lose, has the failed nodes deleted too, as happens when a machine is terminated. */
  gone?: boolean;
  /** Surge is how many new nodes an upgrade adds before it drains as many old ones. MaxUnavailable is how many more
   * it drains at the same time, which get their replacement only afterwards. */
  surge?: number;
  maxUnavailable?: number;
  /** Survive is node or zone, if a shrink must leave room for the loss of any one of those. */
  survive?: string;
  /** Like names the object that the question is about: [NAMESPACE/]KIND/NAME for fit, a node for add-nodes, and
   * NAMESPACE/POD for fixes and timings. */
  like?: string;
  /** Manifest is YAML that takes the place of Like: a pod or a workload for fit, or a Node for add-nodes.
   * For consolidate, it has edited NodePools. */
  manifest?: string;
  /** Most is the number of replicas at which fit stops counting. 0 means 10,000. */
  most?: number;
  /** Scale has the workloads to scale. With HPA set to "max", every other autoscaled workload gets its maximum. */
  scale?: ScaleTarget[];
  hpa?: string;
  /** Namespace limits the workloads of an audit, and the autoscalers of a scale. */
  namespace?: string;
}

/** Answer is the answer to a question. Only the field of the question's topic is set. */
export interface Answer {
  compare?: CompareResult;
  drain?: DrainResult;
  sweep?: SweepResult;
  upgrade?: UpgradeResult;
  fit?: FitResult;
  addNodes?: AddNodesResult;
  shrink?: ShrinkResult;
  fixes?: FixesResult;
  check?: ChangeCheck;
  audit?: AuditResult;
  scale?: ScaleResult;
  timings?: TimingsResult;
  autoscale?: AutoscaleResult;
  consolidate?: ConsolidateResult;
}

/** AnswerSummary is the part that the results of all topics have. */
export interface AnswerSummary {
  /** Title restates the question, as in "Drain node-a". */
  title: string;
  /** Headline answers it in a sentence or two. */
  headline: string;
  /** Notes say what was assumed, and what the engine cannot model. */
  notes: string[];
  /** Manifest is a step that applies the answer to the session. It is empty if there is nothing to apply. */
  manifest: string;
  /** NodeSuffix is the DNS suffix that the cluster's nodes share, which sentences and tables leave out. */
  nodeSuffix?: string;
  /** Cost is the change in cost, for an answer that adds or removes nodes. The Headline has its Message, and the Notes
   * have its Source. */
  cost?: Cost;
  /** Grown is the result once the pools have grown. It is absent if no pod lacks a node, or the cluster has no pool. */
  grown?: Grown;
}

/** PodOutcome says what becomes of one pod in a what-if. A replacement has the name of the pod that it replaces. */
export interface PodOutcome {
  /** Pod is NAMESPACE/NAME. */
  pod: string;
  /** Workload reads like "Deployment web". It is empty for a bare pod. */
  workload: string;
  /** From and To are the pod's nodes before and after. Either is empty if the pod has no node then. */
  from: string;
  to: string;
  /** Cause is a stable code for why the pod is blocked, has no node or does not run, and Headline says that in at most
   * 200 characters. Both are empty for any other pod. */
  cause: string;
  headline: string;
  /** Why explains the outcome, in one or more sentences. It is empty for a pod that simply moves. */
  why: string;
  /** Tried means that the scheduler's attempt was recorded, so that its decision can be opened. */
  tried: boolean;
}

/** AddNodesResult says how many new nodes of one kind the Pending pods need. */
export interface AddNodesResult extends AnswerSummary {
  nodesNeeded: number;
  /** Daemons is what each new node runs in any case, as in "2 DaemonSet pods with 300m CPU". It may be empty. */
  daemons: string;
  /** Placed are the Pending pods that get a node. */
  placed: PodOutcome[];
  /** Unhelped are the Pending pods that no number of such nodes would place. */
  unhelped: PodOutcome[];
}

/** AuditResult says what will break in a cluster before it does. */
export interface AuditResult extends AnswerSummary {
  /** Findings come the most severe first. */
  findings: Finding[];
  /** Workloads counts those that were audited. */
  workloads: number;
  /** Zones are the cluster's zones, in order of name. ZoneLosses has the workloads that the loss of any of them affects,
   * those that fare worst first. */
  zones: string[];
  zoneLosses: ZoneLossesOf[];
  /** Ignored counts the findings that an ignore file hides, and Known those that an earlier snapshot had too. */
  ignored: number;
  known: number;
}

/** ZoneLossesOf says what the loss of each zone does to one workload. */
export interface ZoneLossesOf {
  namespace: string;
  workload: string;
  replicas: number;
  /** Losses has an entry for each zone whose loss affects the workload. */
  losses: ZoneLoss[];
}

/** ZoneLoss is what the loss of one zone does to a workload. Its fields are those of a WorkloadImpact. */
export interface ZoneLoss {
  zone: string;
  impact: Impact;
  surviving: number;
  after: number;
  /** OnTodaysNodes is the impact with no new nodes, if the cluster autoscales and that differs. */
  onTodaysNodes?: Impact;
}

/** AutoscaleResult says which nodes the autoscalers would launch for the Pending pods. Its Manifest adds those nodes. */
export interface AutoscaleResult extends AnswerSummary {
  launches: Launch[];
  /** HourlyCost is that of the new nodes, in the currency of the answer's Cost. It is null if any price is unknown. */
  hourlyCost: number | null;
  /** Placed are the Pending pods that get a node, and Unhelped the others. */
  placed: PodOutcome[];
  unhelped: UnhelpedPod[];
  /** Disagreements say where the scheduler does not do what an autoscaler has planned. */
  disagreements: string[];
}

/** ChangeCheck says what a change makes worse, and how each of its workloads rolls out. */
export interface ChangeCheck extends AnswerSummary {
  /** OK means that no finding fails, and that all of the change was judged. */
  ok: boolean;
  /** Findings come failures first, and then by severity. */
  findings: Finding[];
  /** Workloads are those that the change names, in its order. */
  workloads: WorkloadRollout[];
  /** PendingBefore counts the pods that have no node without the change. */
  pendingBefore: number;
  /** Seeds is how many ways of breaking ties between nodes were tried. */
  seeds: number;
  room: Room;
  /** Nodes are those that the change adds or removes, or whose pods it changes, in order of name. */
  nodes: NodeUse[];
}

/** RolloutOutcome is how a workload's part of a change ends. */
export type RolloutOutcome = "unchanged" | "rollsOut" | "stuck" | "removed";

/** WorkloadRollout is what a change does to one of the workloads that it names. */
export interface WorkloadRollout {
  namespace: string;
  /** Workload reads like "Deployment web". */
  workload: string;
  result: RolloutOutcome;
  /** Message is the result in words, as in "Deployment web rolls out, 14 of 14." */
  message: string;
  /** Replicas is how many pods the workload should have. Before counts those that have a node without the change, After
   * those that have one with it, and Updated those of After that have the new template. */
  replicas: number;
  before: number;
  after: number;
  updated: number;
  /** Pods are the first 100 of its pods afterwards, those that do not run first. */
  pods: PodOutcome[];
  file?: string;
  line?: number;
}

/** Room is how much of the nodes a change takes. */
export interface Room {
  /** Peak is the most that the pods on the nodes request during the rollouts, beyond what they do now. After is the same
   * once the rollouts have ended, and is negative if the change frees room. */
  peak: Amounts;
  after: Amounts;
  /** Left is what is then free on the schedulable nodes of Pools. Those are the pools that get new pods. If there are
   * none, Left is of the whole cluster. */
  left: Amounts;
  pools: string[];
  /** Message is all that in words. It is empty if the change neither takes nor frees any room. */
  message: string;
}

/** Amounts are CPU in millicores, memory in bytes, and a number of pods. */
export interface Amounts {
  cpu: number;
  memory: number;
  pods: number;
}

/** NodeUse is how full one node is before and after a change. */
export interface NodeUse {
  node: string;
  pool: string;
  /** Before is missing for a node that the change adds, and After for one that it removes. */
  before?: Use;
  after?: Use;
}

/** Use is what the pods on a node request, in percent of what it has, and how many they are. */
export interface Use {
  cpuPercent: number;
  memoryPercent: number;
  pods: number;
}

/** CompareResult sets two scheduler settings, A and B, against each other. Each has scheduled the same pods again. */
export interface CompareResult extends AnswerSummary {
  a: Side;
  b: Side;
  /** Pods counts the pods that were scheduled again, and Seeds the times that each side did so. */
  pods: number;
  seeds: number;
  /** Measures set the figures of the sides against each other, with their ranges over the seeds. */
  measures: Measure[];
  /** Differences are the pods that go to another node under B, with the first seed. */
  differences: Difference[];
  /** Noise counts the pods that go to another node between the first two seeds of A, and so by ties alone. */
  noise: number;
}

/** Side holds the figures of the cluster after one side of a comparison has scheduled the pods with one seed. */
export interface Side {
  /** Config is the ID of the side's settings. */
  config: string;
  /** Pending counts the pods with no node, including bare pods that were preempted. */
  pending: number;
  /** EmptyNodes counts the nodes that have only DaemonSet pods and mirror pods. */
  emptyNodes: number;
  /** CPUPercent and MemoryPercent are what is requested of the nodes that are not empty. */
  cpuPercent: number;
  memoryPercent: number;
  /** LargestFreeCPU, in millicores, and LargestFreeMemory, in bytes, are the most on any Ready, uncordoned node. */
  largestFreeCPU: number;
  largestFreeMemory: number;
  /** OnOneNode and InOneZone name the workloads that have several pods, all in one place. */
  onOneNode: string[];
  inOneZone: string[];
  preemptions: number;
  /** Loads are the percentage of CPU requested on each node, the fullest first. Past 200 nodes they are a sample. */
  loads: number[];
  /** Cost is that of the nodes that are not empty. It is absent if they have no instance type. */
  cost?: Cost;
}

/** Effect says how side B does against side A in one measure. */
export type Effect = "same" | "noise" | "better" | "worse" | "different";

/** Measure is one figure of both sides of a comparison, ready to show. */
export interface Measure {
  name: string;
  /** A and B are the figures with the first seed. */
  a: string;
  b: string;
  /** RangeA and RangeB cover all seeds. A range reads like "1.9–2.2", or like "4" if the seeds agree. */
  rangeA: string;
  rangeB: string;
  effect: Effect;
}

/** Difference is a pod that goes to different nodes on the two sides of a comparison. */
export interface Difference {
  pod: string;
  workload: string;
  /** A and B are the pod's nodes. Either is empty if the pod is Pending or preempted on that side. */
  a: string;
  b: string;
  /** Plugin is the one that made the difference. It is empty if none did, as in a tie. */
  plugin: string;
  /** Why reads like "NodeResourcesFit +61 over PodTopologySpread −34". */
  why: string;
}

/** ConsolidateResult says which nodes the autoscalers would remove or replace, and what keeps the others. Its Manifest
 * plays the actions. */
export interface ConsolidateResult extends AnswerSummary {
  /** Actions come in the order in which they happen. */
  actions: Consolidation[];
  /** HourlySaving is that of all actions, in the currency of the answer's Cost. It is null if any price is unknown. */
  hourlySaving: number | null;
  /** Blocked are the nodes that stay, in order of name. */
  blocked: BlockedNode[];
  /** Blockers are the reasons for which they stay, those that hold the most money first. */
  blockers: ConsolidationBlocker[];
  /** Fixes are those of the blockers, in the same order. */
  fixes: Fix[];
  /** Disagreements say where the scheduler does not do what Karpenter has planned. */
  disagreements: string[];
  /** Edit is set if the question has edited NodePools. The rest of the answer is then for those. */
  edit?: PoolEdit;
}

/** Consolidation is one step in which nodes are removed, and perhaps replaced by cheaper ones. */
export interface Consolidation {
  /** Round counts the steps from 1. */
  round: number;
  by: Autoscaler;
  /** Reason is empty, underutilized or drifted. */
  reason: string;
  remove: string[];
  launch: Launch[];
  /** Cost is the change in cost, and so negative for a saving. */
  cost: Cost;
  /** Moves counts the pods that go to another node. Effects are sentences on what else happens to pods. */
  moves: number;
  effects: string[];
}

/** BlockedNode is a node that is neither removed nor replaced. */
export interface BlockedNode {
  node: string;
  pool: string;
  /** Cause is a stable code, and Why is that in words. */
  cause: string;
  why: string;
}

/** Blocker is one reason for which some nodes stay. */
export interface ConsolidationBlocker {
  cause: string;
  /** Why is that of the first of the Nodes. */
  why: string;
  nodes: string[];
  /** NodeCost is what the nodes cost. */
  nodeCost: Cost;
  /** Holds is the change in cost that its fix brings. It is absent if no fix has saved anything. */
  holds?: Cost;
  /** Fix is the number of its fix among the result's Fixes, counted from 1. It is 0 if there is none. */
  fix: number;
  /** Tried says which change was tested in vain. It is empty if none was, or if there is a fix. */
  tried: string;
}

/** PoolEdit sets edited NodePools against the present ones. */
export interface PoolEdit {
  /** Pools are the names of those that are new or differ. */
  pools: string[];
  /** Before and After are what the cluster costs once it is consolidated, with the present pools and the edited ones. */
  before: Cost;
  after: Cost;
  /** Message is the difference in words. */
  message: string;
  /** Stranded are the pods that get no node under the edited pools, and would under the present ones. */
  stranded: UnhelpedPod[];
}

/** DrainResult says what happens to the pods when some nodes are drained or fail. */
export interface DrainResult extends AnswerSummary {
  /** Services sums up the Workloads, which come worst first. */
  services: string;
  workloads: WorkloadImpact[];
  /** Cause is the code of the worst thing that happens, which the Headline then tells. It is empty if all pods move. */
  cause: string;
  /** Counts says how many pods move, and how many do not. It is also the Headline if there is no Cause. */
  counts: string;
  /** Fixes let blocked pods go, and come lowest risk first. Of counts the blocked pods that a fix is for, and Places
   * those of them that then run on another node. */
  fixes: Fix[];
  /** Nodes are those that are drained or fail. */
  nodes: string[];
  /** Moved are the pods whose replacement gets another node. */
  moved: PodOutcome[];
  /** Stranded are the pods that have no place to run afterwards, mostly because their replacement stays Pending. */
  stranded: PodOutcome[];
  /** Blocked are the pods whose eviction a PodDisruptionBudget refuses. */
  blocked: PodOutcome[];
  /** Lost are the pods that are deleted and that no controller creates again. If a Job fails, all of its pods are. */
  lost: PodOutcome[];
  /** Preempted are the pods of other nodes that must make room, with the nodes that their replacements go to. */
  preempted: PodOutcome[];
  /** Staying are the DaemonSet pods and the mirror pods. */
  staying: PodOutcome[];
  /** FreedByDeleting are the stranded or waiting pods that would run once the failed nodes were deleted, with the nodes
   * that they would then be on. */
  freedByDeleting: PodOutcome[];
  /** HarmedByDeleting are the pods that would then be preempted, or be lost because their Job fails. */
  harmedByDeleting: PodOutcome[];
}

/** BlockingBudget is a PodDisruptionBudget that refuses evictions, for one cause. */
export interface BlockingBudget {
  /** Budget is NAMESPACE/NAME. Of several that cover one pod, it is the first. */
  budget: string;
  /** Pods counts the pods that it holds. */
  pods: number;
  /** Cause and Headline are those of a PodOutcome. */
  cause: string;
  headline: string;
}

/** Severity is how much a finding matters. */
export type Severity = "high" | "medium" | "low";

/** Finding is one thing that a check or an audit has found wrong. */
export interface Finding {
  /** Code is stable, and says what sort of finding this is. */
  code: string;
  /** OtherCodes are codes that are true of the finding too. A stuck rollout may leave a pod Pending, for example. */
  otherCodes?: string[];
  severity: Severity;
  /** Fails means that the finding is among those that the user has asked to fail on. */
  fails: boolean;
  /** Namespace and Workload name what the finding is about. Workload reads like "Deployment web". Both are empty for a
   * finding about the whole cluster. */
  namespace: string;
  workload: string;
  /** Message is one sentence that names the workload, and says what happens to it. */
  message: string;
  /** Cause is the code of the reason for it, as for a Pending pod, and Why is that reason in words. Either may be empty. */
  cause: string;
  why: string;
  /** WaitsForNode means that an autoscaler mends it, by launching a node. */
  waitsForNode?: boolean;
  /** DependsOnTies means that it happens only if the scheduler breaks its ties between nodes in some ways. */
  dependsOnTies?: boolean;
  evidence: Evidence;
  /** Fix is null if none was found. */
  fix: Fix | null;
  /** File and Line are where a change has what leads to the finding. */
  file?: string;
  line?: number;
}

/** Evidence is what shows a finding to be true. */
export interface Evidence {
  /** Pods are the first of the pods concerned, with what becomes of each. */
  pods: PodOutcome[];
  /** Question, if it is set, is the what-if that shows the finding in full. */
  question?: Question;
}

/** FitResult says how many more replicas of a pod or a workload the cluster has room for. */
export interface FitResult extends AnswerSummary {
  fits: number;
  /** Capped means that counting stopped at the question's Most, so more may fit. */
  capped: boolean;
  /** Nodes and Zones count the new replicas in each, the most first. */
  nodes: Share[];
  zones: Share[];
  /** First are the first few replicas. */
  first: PodOutcome[];
  /** Next is the replica that does not fit. It is absent if Capped is set. */
  next?: PodOutcome;
}

/** FixesResult lists the fixes for one Pending pod. Its Manifest is that of the first tested fix. */
export interface FixesResult extends AnswerSummary {
  /** Fixes come lowest risk first. If there is none, Headline says why. */
  fixes: Fix[];
  /** Autoscaler is a sentence for the pod's headline, as in "Karpenter would launch one r6i.xlarge in eu-west-1b." If
   * it is not empty, the first fix is the autoscaler's. */
  autoscaler?: string;
  /** RaisesLimit means that the autoscaler's fix is a higher limit for a pool. Otherwise the pod only has to wait. */
  raisesLimit?: boolean;
  /** AutoscalerDoubt takes the place of Autoscaler if Karpenter may launch a type that Schedlab knows too little of. */
  autoscalerDoubt?: string;
  /** PodHeadline is the pod's headline with either sentence. It is null if there is neither. */
  podHeadline?: JoinedHeadline;
}

/** JoinedHeadline is a Pending pod's headline that also says what its autoscaler would do. */
export interface JoinedHeadline {
  headline: string;
  /** Rest has the sentences that have given way, to keep the headline short. */
  rest: string;
}

/** Fix is a change that gets a Pending pod a node. Either the engine has tested it, or it is only advice. */
export interface Fix {
  title: string;
  /** Risk is how much the fix may harm the services that run. */
  risk: Risk;
  /** Tested is false for advice that the engine cannot test, which has no places, nodes or manifest. */
  tested: boolean;
  /** Places counts the replicas that get a node, and Of those that lack one now. */
  places: number;
  of: number;
  /** Nodes are those that the replicas go to. If the pod keeps its name, its own node comes first. */
  nodes: string[];
  /** Where is those nodes in words, such as "2 nodes in pool data" or "the new node". */
  where: string;
  /** Effects are sentences on what else the fix does, the most harmful first. For advice, they are its detail. */
  effects: string[];
  /** Deletes are the pods, as NAMESPACE/NAME, that Manifest and Commands delete so that the fix takes effect. */
  deletes: string[];
  /** Changes have a diff for the first five objects of each kind that are changed or created.
   * MoreChanges counts the rest. */
  changes: Change[];
  moreChanges: number;
  /** Manifest is a step that applies the fix to the session. */
  manifest: string;
  /** Commands are shell lines that apply it to the real cluster. They hold no redacted value. */
  commands: string;
  /** Cost is the change in cost, for a fix that adds or removes nodes. The Effects have that in words. */
  cost?: Cost;
}

/** Autoscaler names what decides on a pool's nodes. */
export type Autoscaler = "karpenter" | "cluster-autoscaler-model";

/** Launch is some new nodes that are alike. */
export interface Launch {
  pool: string;
  /** InstanceType is, for Karpenter, the cheapest of those that it allows. It and Zone are empty for nodes that have no
   * such label. */
  instanceType: string;
  zone: string;
  /** CapacityType is on-demand or spot. */
  capacityType: string;
  count: number;
  by: Autoscaler;
  /** Assumed means that no autoscaler is known to manage the pool. */
  assumed: boolean;
  /** UnderWay means that Karpenter is launching the nodes already. */
  underWay: boolean;
  /** Cost is that of all Count nodes. */
  cost: Cost;
  /** Workloads names the first ten of those that get pods on the nodes, as in "Deployment web". */
  workloads: string[];
}

/** UnhelpedPod is a Pending pod for which no pool supplies a node. */
export interface UnhelpedPod {
  /** Pod is NAMESPACE/NAME, and Workload reads like "Deployment web". */
  pod: string;
  workload: string;
  /** Cause is a stable code for the pool that comes closest to helping, and Why is that in words. */
  cause: string;
  why: string;
  /** Pools has the reason of each pool, the closest first. Only the first pod of those that share a Why has it. */
  pools: PoolRefusal[];
  /** Tried means that the scheduler's decision can be opened. */
  tried: boolean;
}

/** PoolRefusal says why one pool supplies no node for a pod. */
export interface PoolRefusal {
  pool: string;
  cause: string;
  why: string;
}

/** Grown is the result of a question once the pools have grown. The rest of the answer is on today's nodes. */
export interface Grown {
  /** Leads means that the cluster is known to autoscale, so that this is the result to expect. */
  leads: boolean;
  /** Headline sums the result up, with the new nodes and their cost. */
  headline: string;
  /** Today is the result on today's nodes in brief. It is empty for a check, whose warnings say that. */
  today: string;
  launches: Launch[];
  cost: Cost;
  /** Unhelped are the pods that are still Pending. */
  unhelped: UnhelpedPod[];
  /** Disagreements say where the scheduler does not do what an autoscaler has planned. */
  disagreements: string[];
  /** Notes say what the growth assumes. */
  notes: string[];
  /** Workloads and the counts of pods are those of a drain or an upgrade, and Stuck counts an upgrade's stuck nodes. */
  workloads: WorkloadImpact[];
  stranded: number;
  blocked: number;
  lost: number;
  preempted: number;
  stuck: number;
  /** Held are the pods of a drain that a budget holds back, and Obstacles are where an upgrade sticks. */
  held: PodOutcome[];
  obstacles: UpgradeObstacle[];
  /** Fixes are for Held, for Obstacles and for the pods that a pool's limit keeps Pending. They are tested while the
   * pools grow. An obstacle's numbers count in this list. */
  fixes: Fix[];
  /** Fits is the count of a fit. */
  fits: number;
  /** Sweep is the result of a sweep, which has no Launches because each of its places needs other nodes. */
  sweep?: SweepRisks;
}

/** Impact is what an outage or an upgrade does to a workload. */
export type Impact = "staysDown" | "downThenBack" | "degraded" | "recovers";

/** WorkloadImpact says what becomes of a workload of which at least one Ready pod stops. */
export interface WorkloadImpact {
  namespace: string;
  /** Workload reads like "Deployment web". A pod without a controller is "Pod NAME". */
  workload: string;
  /** Replicas counts the pods that are Ready before, Surviving the fewest that are Ready at any time, and After those
   * that are Ready in the end. */
  replicas: number;
  surviving: number;
  after: number;
  impact: Impact;
  /** Cause is a stable code for the impact, and Why is that in words. Both are empty if some pods simply move. */
  cause: string;
  why: string;
  /** Pod is the NAMESPACE/NAME of the pod that shows the cause. Tried means that its decision can be opened. */
  pod: string;
  tried: boolean;
}

/** ScaleTarget is a workload with the replicas that it is to have. */
export interface ScaleTarget {
  /** Workload is NAMESPACE/KIND/NAME. */
  workload: string;
  replicas: number;
}

/** ScaleResult says what becomes of the new pods when workloads are scaled. */
export interface ScaleResult extends AnswerSummary {
  /** Pending counts the new pods that get no node. NeverCreated counts the replicas that get no pod, as over a quota. */
  pending: number;
  neverCreated: number;
  /** Workloads come with those that lack the most replicas first. */
  workloads: ScaledWorkload[];
  /** Unplaced and Placed are the new pods. Preempted are the pods that must make room for them. */
  unplaced: PodOutcome[];
  placed: PodOutcome[];
  preempted: PodOutcome[];
}

/** ScaledWorkload is how far one workload gets. */
export interface ScaledWorkload {
  namespace: string;
  /** Workload reads like "Deployment web". */
  workload: string;
  /** Before and Replicas are how many replicas it asks for before and after. Running counts those that then have a node. */
  before: number;
  replicas: number;
  running: number;
  /** Pending and NeverCreated are its share of the result's. */
  pending: number;
  neverCreated: number;
  /** Cause is the code of what stops it, and Why is that in words. Both are empty if nothing does. */
  cause: string;
  why: string;
}

/** ShrinkResult says which nodes can be removed together with every pod still placed. */
export interface ShrinkResult extends AnswerSummary {
  removable: string[];
  /** Moved are the pods of the removable nodes. */
  moved: PodOutcome[];
  kept: Needed[];
}

/** Needed is a node that cannot be removed, once the removable nodes that were tried before it have gone. */
export interface Needed {
  node: string;
  /** Cause and Headline are those of the first pod that would suffer, as in a PodOutcome. They are empty if none would. */
  cause: string;
  headline: string;
  why: string;
}

/** QuestionStatus is the state of the question that was asked last, with its answer once there is one. */
export interface QuestionStatus {
  state: JobState;
  question: Question;
  /** Doing reads like "Placing pods". Total is 0 while it is not known how much there is to do. */
  doing: string;
  done: number;
  total: number;
  /** SecondsLeft is an estimate for what is being done. It is 0 while there is none. */
  secondsLeft?: number;
  /** SoFar sums up the results of a question that is running, and Found has a sentence for each that is certain. */
  soFar?: string;
  found?: string[];
  error: string;
  /** Problems are Error with its files and lines, if the question has failed on bad input. */
  problems?: Problem[];
  /** Answer is set once the question is done. Each of its lists is cut to 500 entries, except in a check. */
  answer?: Answer;
  /** Omitted counts the entries that were cut, by the JSON name of the list. */
  omitted: Record<string, number>;
  /** Tables lay the answer out for people. The window draws them for a topic that has no view of its own. */
  tables?: Table[];
  /** Stale means that something on which the answer may depend has changed since the question was asked. */
  stale: boolean;
}

/** AnswerLayout is an answer laid out for people, as a session keeps it for its reports. */
export interface AnswerLayout {
  /** ID identifies a kept answer, so that it can be deleted. */
  id: number;
  title: string;
  headline: string;
  notes: string[];
  tables: Table[];
}

/** Table is one part of an answer, as rows of text. */
export interface Table {
  title: string;
  columns: string[];
  rows: string[][];
  /** More counts the rows that were left out. */
  more: number;
}

/** SweepResult lists the single nodes, zones and pools that cannot be drained, or cannot fail, without harm. */
export interface SweepResult extends AnswerSummary, SweepRisks {
  nodesTried: number;
  zonesTried: number;
  /** PoolsTried counts all spot nodes together as one more pool. */
  poolsTried: number;
}

/** SweepRisks is what a sweep has found, on today's nodes or once the pools have grown. */
export interface SweepRisks {
  /** Services names the workloads that one node or one zone takes down. It is empty if there are none. */
  services: string;
  /** Workloads are those that suffer from one node or one zone, the worst first. */
  workloads: SweptWorkload[];
  /** Critical has the zones first, and then the nodes, the most harmful first. */
  critical: SweepRisk[];
  /** CriticalPools has the pools, and then all spot nodes together. */
  criticalPools: SweepRisk[];
}

/** SweptWorkload is one impact on one workload. Its counts and its cause are those at the first of its Places. */
export interface SweptWorkload extends WorkloadImpact {
  /** Places are the nodes and zones that each have this impact, as in "node-a" and "zone b". */
  places: string[];
}

/** Risk says what suffers if one node, zone or pool is drained or fails. The counts are those of a DrainResult. */
export interface SweepRisk {
  /** One of Node, Zone, Pool and Spot is set. Selector picks the nodes of the last three, if one label does. */
  node: string;
  zone: string;
  pool?: string;
  spot?: boolean;
  selector: string;
  stranded: number;
  blocked: number;
  lost: number;
  preempted: number;
  /** Affected names the workloads and the bare pods that suffer. */
  affected: string[];
  /** Workloads are those that do not simply recover, and those that have all their replicas on the Node. */
  workloads: WorkloadImpact[];
  /** Budgets say why the blocked pods stay. */
  budgets: BlockingBudget[];
  /** NewNodes counts the nodes that the pools have launched. It is 0 in the result on today's nodes. */
  newNodes?: number;
}

/** TimingsResult says how long each plugin takes for one pod, measured by running the plugins again. */
export interface TimingsResult extends AnswerSummary {
  /** Plugins come slowest first. */
  plugins: Timing[];
}

/** Timing is the time that one plugin takes at one extension point, for all of its calls together. */
export interface Timing {
  plugin: string;
  point: string;
  calls: number;
  milliseconds: number;
}

/** UpgradeResult says what happens when nodes are replaced by new ones, batch by batch. Its Manifest plays the upgrade
 * as far as the first batch that sticks. */
export interface UpgradeResult extends AnswerSummary {
  surge: number;
  maxUnavailable: number;
  /** Completes means that the upgrade sticks nowhere. */
  completes: boolean;
  /** LacksRoom means that some pod has no node at some time. */
  lacksRoom: boolean;
  /** Stuck has an entry for each node and reason, in the order of the upgrade. */
  stuck: StuckNode[];
  /** Obstacles has an entry for each reason. */
  obstacles: UpgradeObstacle[];
  /** Fixes are those of all obstacles. */
  fixes: Fix[];
  /** Services sums up the Workloads, which come worst first. */
  services: string;
  workloads: WorkloadImpact[];
  /** Waiting are the pods that are Pending from their eviction until their node has been replaced. */
  waiting: PodOutcome[];
  /** LeastSurge is the least surge with which the upgrade completes and no pod is Waiting. It is null if none was found.
   * SurgeAdvice says that in words. */
  leastSurge: number | null;
  surgeAdvice: string;
  /** NeedsNoSurge means that LeastSurge is 0. */
  needsNoSurge: boolean;
  /** Pools have the nodes that are replaced. */
  pools: UpgradedPool[];
}

/** StuckNode is one reason for which an upgrade sticks at one node. */
export interface StuckNode {
  node: string;
  /** Cause is a stable code, and Why explains it. */
  cause: string;
  why: string;
  /** Obstacle is the number of the reason in the result's Obstacles, counted from 1. */
  obstacle: number;
  /** Fix is the first tested fix of that obstacle, or else its first advice. It is null if there is neither. */
  fix: Fix | null;
}

/** UpgradeObstacle is one reason for which an upgrade sticks, at one or more nodes. */
export interface UpgradeObstacle {
  /** Cause, Headline and Why are those at the first of the Nodes. */
  cause: string;
  headline: string;
  why: string;
  nodes: string[];
  /** Pods are the first of the pods concerned. */
  pods: PodOutcome[];
  /** Fixes are numbers in the result's Fixes, counted from 1. The best comes first. */
  fixes: number[];
}

/** UpgradedPool has the nodes of one pool, in the order in which they are replaced. */
export interface UpgradedPool {
  /** Pool is empty for the nodes that are in none. */
  pool: string;
  nodes: UpgradedNode[];
}

/** UpgradedNode is one node that an upgrade replaces. */
export interface UpgradedNode {
  node: string;
  zone: string;
  /** Batch is the same for nodes that are replaced at the same time, and counts from 1. */
  batch: number;
  stuck: boolean;
  /** Down names the workloads that have no Ready replica while the node is replaced. */
  down: string[];
}

/** Expectations are checks on where pods are placed, as a file for `schedlab run --expect` holds them.
 * They should hold however ties break. */
export interface Expectations {
  about: string;
  checks: Check[];
}

/** Check is what is expected of the pods that have all of Selector's labels, and are of Namespace and Workload. */
export interface Check {
  selector: Record<string, string>;
  /** Namespace is empty for any namespace. */
  namespace?: string;
  /** Workload is the pods' topmost owner, as "Deployment web", deployment/web or web. It is empty for any owner. */
  workload?: string;
  /** RolledOut says whether the workloads of the pods have finished their rollouts. */
  rolledOut?: boolean;
  /** Preempted counts the pods that were preempted during the run. */
  preempted?: number;
  /** Scheduled and Pending count the pods with and without a node. */
  scheduled?: number;
  pending?: number;
  /** On lists the only nodes that they may be on, and PerNode how many are on each named node. */
  on?: string[];
  perNode?: Record<string, number>;
  /** Nodes counts the different nodes that they are on. */
  nodes?: number;
  /** RejectedBy gives, by node, the filter that rejected it for each Pending pod. */
  rejectedBy?: Record<string, string>;
  /** Message is part of each Pending pod's PodScheduled message. */
  message?: string;
}

/** Problem is one error or warning about a place in the user's input. */
export interface Problem {
  /** File is the name of the file. It is empty when the input was no file, such as a flag. */
  file?: string;
  /** Line counts from 1, and is 0 when unknown. */
  line?: number;
  /** Message says what is wrong, without the file and the line. */
  message: string;
  /** Lost marks a warning that a step destroys pods which no controller creates again. */
  lost?: boolean;
}

/** Problems is the error for bad input, as opposed to a failure of the sandbox. */
export type Problems = Problem[];
