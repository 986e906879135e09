package whatif

// AuditResult says what will break in a cluster before it does.
type AuditResult struct {
	AnswerSummary
	// Findings come the most severe first.
	Findings []Finding `json:"findings"`
	// Workloads counts those that were audited.
	Workloads int `json:"workloads"`
	// Zones are the cluster's zones, in order of name. ZoneLosses has the workloads that the loss of any of them affects,
	// those that fare worst first.
	Zones      []string       `json:"zones"`
	ZoneLosses []ZoneLossesOf `json:"zoneLosses"`
	// Ignored counts the findings that an ignore file hides, and Known those that an earlier snapshot had too.
	Ignored int `json:"ignored"`
	Known   int `json:"known"`
}

// ZoneLossesOf says what the loss of each zone does to one workload.
type ZoneLossesOf struct {
	Namespace string `json:"namespace"`
	Workload  string `json:"workload"`
	Replicas  int    `json:"replicas"`
	// Losses has an entry for each zone whose loss affects the workload.
	Losses []ZoneLoss `json:"losses"`
}

// ZoneLoss is what the loss of one zone does to a workload. Its fields are those of a WorkloadImpact.
type ZoneLoss struct {
	Zone      string `json:"zone"`
	Impact    Impact `json:"impact"`
	Surviving int    `json:"surviving"`
	After     int    `json:"after"`
	// OnTodaysNodes is the impact with no new nodes, if the cluster autoscales and that differs.
	OnTodaysNodes Impact `json:"onTodaysNodes,omitempty"`
}

// The codes of an audit's findings, which docs/audit.md describes.
const (
	CodeOneNode              = "one-node"
	CodeOneZone              = "one-zone"
	CodeZoneLossOutage       = "zone-loss-outage"
	CodeCannotReschedule     = "cannot-reschedule"
	CodeRolloutDeadlock      = "rollout-deadlock"
	CodeBudgetBlocksDrain    = "budget-blocks-drain"
	CodeHPAMaxDoesNotFit     = "hpa-max-does-not-fit"
	CodeDaemonSetMissesNodes = "daemonset-misses-nodes"
	CodeSpreadDrifted        = "spread-drifted"
	CodeAllOnSpot            = "all-on-spot"
	CodeStrandedRoom         = "stranded-room"
)
