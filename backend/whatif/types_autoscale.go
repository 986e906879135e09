package whatif

// AutoscaleResult says which nodes the autoscalers would launch for the Pending pods. Its Manifest adds those nodes.
type AutoscaleResult struct {
	AnswerSummary
	Launches []Launch `json:"launches"`
	// HourlyCost is that of the new nodes, in the currency of the answer's Cost. It is null if any price is unknown.
	HourlyCost *float64 `json:"hourlyCost"`
	// Placed are the Pending pods that get a node, and Unhelped the others.
	Placed   []PodOutcome  `json:"placed"`
	Unhelped []UnhelpedPod `json:"unhelped"`
	// Disagreements say where the scheduler does not do what an autoscaler has planned.
	Disagreements []string `json:"disagreements"`
}

func (r *AutoscaleResult) tables() []Table {
	byPool := Table{Title: "Pool by pool", Columns: []string{"Pod", "Pool", "Why"}}
	for _, pod := range r.Unhelped {
		for _, refusal := range pod.Pools {
			byPool.Rows = append(byPool.Rows, []string{pod.Pod, refusal.Pool, refusal.Why})
		}
	}
	return []Table{
		LaunchTable(r.Launches),
		UnhelpedTable(r.Unhelped),
		DisagreementTable(r.Disagreements),
		byPool,
		outcomeTable("Placed", r.Placed),
	}
}
