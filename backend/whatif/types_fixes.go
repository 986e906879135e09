package whatif

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/model"
)

// NoFixFound begins the headline of a search that has found nothing.
const NoFixFound = "No fix was found."

// FixesResult lists the fixes for one Pending pod. Its Manifest is that of the first tested fix.
type FixesResult struct {
	AnswerSummary
	// Fixes come lowest risk first. If there is none, Headline says why.
	Fixes []Fix `json:"fixes"`
	// Autoscaler is a sentence for the pod's headline, as in "Karpenter would launch one r6i.xlarge in eu-west-1b." If
	// it is not empty, the first fix is the autoscaler's.
	Autoscaler string `json:"autoscaler,omitempty"`
	// RaisesLimit means that the autoscaler's fix is a higher limit for a pool. Otherwise the pod only has to wait.
	RaisesLimit bool `json:"raisesLimit,omitempty"`
	// AutoscalerDoubt takes the place of Autoscaler if Karpenter may launch a type that Schedlab knows too little of.
	AutoscalerDoubt string `json:"autoscalerDoubt,omitempty"`
	// PodHeadline is the pod's headline with either sentence. It is null if there is neither.
	PodHeadline *JoinedHeadline `json:"podHeadline,omitempty"`
}

// JoinedHeadline is a Pending pod's headline that also says what its autoscaler would do.
type JoinedHeadline struct {
	Headline string `json:"headline"`
	// Rest has the sentences that have given way, to keep the headline short.
	Rest string `json:"rest"`
}

// AddAdvice adds untested fixes, each before the tested fixes of the same risk. The autoscaler's fix stays first.
func (r *FixesResult) AddAdvice(advice []Fix) {
	if rest, isNone := strings.CutPrefix(r.Headline, NoFixFound); isNone && len(advice) > 0 {
		r.Headline = "No change that Schedlab can test helps." + rest
	}
	first := 0
	if r.Autoscaler != "" {
		first = 1
	}
	r.Fixes = slices.Insert(r.Fixes, first, advice...)
	slices.SortStableFunc(r.Fixes, func(a, b Fix) int { return a.Risk.Rank() - b.Risk.Rank() })
}

// Fix is a change that gets a Pending pod a node. Either the engine has tested it, or it is only advice.
type Fix struct {
	Title string `json:"title"`
	// Risk is how much the fix may harm the services that run.
	Risk model.Risk `json:"risk"`
	// Tested is false for advice that the engine cannot test, which has no places, nodes or manifest.
	Tested bool `json:"tested"`
	// Places counts the replicas that get a node, and Of those that lack one now.
	Places int `json:"places"`
	Of     int `json:"of"`
	// Nodes are those that the replicas go to. If the pod keeps its name, its own node comes first.
	Nodes []string `json:"nodes"`
	// Where is those nodes in words, such as "2 nodes in pool data" or "the new node".
	Where string `json:"where"`
	// Effects are sentences on what else the fix does, the most harmful first. For advice, they are its detail.
	Effects []string `json:"effects"`
	// Deletes are the pods, as NAMESPACE/NAME, that Manifest and Commands delete so that the fix takes effect.
	Deletes []string `json:"deletes"`
	// Changes have a diff for the first five objects of each kind that are changed or created.
	// MoreChanges counts the rest.
	Changes     []model.Change `json:"changes"`
	MoreChanges int            `json:"moreChanges"`
	// Manifest is a step that applies the fix to the session.
	Manifest string `json:"manifest"`
	// Commands are shell lines that apply it to the real cluster. They hold no redacted value.
	Commands string `json:"commands"`
	// Cost is the change in cost, for a fix that adds or removes nodes. The Effects have that in words.
	Cost *autoscaling.Cost `json:"cost,omitempty"`
}

// Label gives the fix's risk and whether it was tested, as in "low risk, not tested".
func (f Fix) Label() string {
	if !f.Tested {
		return fmt.Sprintf("%s risk, not tested", f.Risk)
	}
	return fmt.Sprintf("%s risk, tested", f.Risk)
}

// Result says what the fix achieves, as in "places 2 of 3 on node-a". It is empty for advice, and for a fix that
// places no pod.
func (f Fix) Result() string {
	if !f.Tested || f.Places == 0 {
		return ""
	}
	return fmt.Sprintf("places %d of %d on %s", f.Places, f.Of, cmp.Or(f.Where, listFirst(f.Nodes)))
}

func (r *FixesResult) tables() []Table {
	return []Table{fixTable(r.Fixes)}
}

func fixTable(fixes []Fix) Table {
	return newTable("Fixes, lowest risk first", "Fix|Risk|Result|Side effects", fixes, func(f Fix) []string {
		return []string{f.Title, f.Label(), f.Result(), strings.Join(f.Effects, " ")}
	})
}
