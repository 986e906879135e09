package whatif

import (
	"cmp"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/problem"
)

// CompareResult sets two scheduler settings, A and B, against each other. Each has scheduled the same pods again.
type CompareResult struct {
	AnswerSummary
	A Side `json:"a"`
	B Side `json:"b"`
	// Pods counts the pods that were scheduled again, and Seeds the times that each side did so.
	Pods  int `json:"pods"`
	Seeds int `json:"seeds"`
	// Measures set the figures of the sides against each other, with their ranges over the seeds.
	Measures []Measure `json:"measures"`
	// Differences are the pods that go to another node under B, with the first seed.
	Differences []Difference `json:"differences"`
	// Noise counts the pods that go to another node between the first two seeds of A, and so by ties alone.
	Noise int `json:"noise"`
}

// Side holds the figures of the cluster after one side of a comparison has scheduled the pods with one seed.
type Side struct {
	// Config is the ID of the side's settings.
	Config string `json:"config"`
	// Pending counts the pods with no node, including bare pods that were preempted.
	Pending int `json:"pending"`
	// EmptyNodes counts the nodes that have only DaemonSet pods and mirror pods.
	EmptyNodes int `json:"emptyNodes"`
	// CPUPercent and MemoryPercent are what is requested of the nodes that are not empty.
	CPUPercent    int `json:"cpuPercent"`
	MemoryPercent int `json:"memoryPercent"`
	// LargestFreeCPU, in millicores, and LargestFreeMemory, in bytes, are the most on any Ready, uncordoned node.
	LargestFreeCPU    int64 `json:"largestFreeCPU"`
	LargestFreeMemory int64 `json:"largestFreeMemory"`
	// OnOneNode and InOneZone name the workloads that have several pods, all in one place.
	OnOneNode   []string `json:"onOneNode"`
	InOneZone   []string `json:"inOneZone"`
	Preemptions int      `json:"preemptions"`
	// Loads are the percentage of CPU requested on each node, the fullest first. Past 200 nodes they are a sample.
	Loads []int `json:"loads"`
	// Cost is that of the nodes that are not empty. It is absent if they have no instance type.
	Cost *autoscaling.Cost `json:"cost,omitempty"`
}

// Effect says how side B does against side A in one measure.
type Effect string

// The effects.
const (
	EffectSame Effect = "same"
	// EffectNoise is a difference that ties could explain, because the ranges over the seeds overlap.
	EffectNoise  Effect = "noise"
	EffectBetter Effect = "better"
	EffectWorse  Effect = "worse"
	// EffectDifferent is a difference that is neither better nor worse, such as fuller nodes.
	EffectDifferent Effect = "different"
)

// Measure is one figure of both sides of a comparison, ready to show.
type Measure struct {
	Name string `json:"name"`
	// A and B are the figures with the first seed.
	A string `json:"a"`
	B string `json:"b"`
	// RangeA and RangeB cover all seeds. A range reads like "1.9–2.2", or like "4" if the seeds agree.
	RangeA string `json:"rangeA"`
	RangeB string `json:"rangeB"`
	Effect Effect `json:"effect"`
}

// Difference is a pod that goes to different nodes on the two sides of a comparison.
type Difference struct {
	Pod      string `json:"pod"`
	Workload string `json:"workload"`
	// A and B are the pod's nodes. Either is empty if the pod is Pending or preempted on that side.
	A string `json:"a"`
	B string `json:"b"`
	// Plugin is the one that made the difference. It is empty if none did, as in a tie.
	Plugin string `json:"plugin"`
	// Why reads like "NodeResourcesFit +61 over PodTopologySpread −34".
	Why string `json:"why"`
}

func validateCompare(q Question) error {
	if q.B == nil {
		return problem.Invalid("a comparison needs the settings B")
	}
	return nil
}

func (r *CompareResult) tables() []Table {
	return []Table{
		newTable("Figures", "Measure|A|B|Range of A|Range of B|B is", r.Measures, func(m Measure) []string {
			return []string{m.Name, m.A, m.B, m.RangeA, m.RangeB, string(m.Effect)}
		}),
		newTable("Pods that land elsewhere", "Pod|A|B|Why", r.Differences, func(d Difference) []string {
			return []string{d.Pod, cmp.Or(d.A, "Pending"), cmp.Or(d.B, "Pending"), d.Why}
		}),
	}
}
