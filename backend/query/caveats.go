package query

import (
	"fmt"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/launch"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/whatif"
)

const partialImportNote = "The import is partial, so the real cluster may have less room."

// caveats returns sentences on why the answer to a question may be untrue of the real cluster. The record is nil for a
// cluster that was not imported.
func caveats(question whatif.Question, imported *model.ImportRecord, config launch.Config) []string {
	var notes []string
	if imported != nil {
		notes = unknownKindNotes(question, imported)
		if imported.Origin.Partial {
			notes = append(notes, partialImportNote)
		}
	}
	if question.NoAutoscale && question.Topic != whatif.TopicFixes {
		notes = append(notes, "This is only for today's nodes, as if no pool could grow.")
	}
	if note := config.UntrustedNote(); note != "" {
		notes = append(notes, note)
	}
	if len(config.Approximate) > 0 {
		notes = append(notes, "A profile of kube-scheduler stands in for "+phrase.List(config.Approximate)+".")
	}
	return notes
}

// unknownKind is a kind that a cluster may have although its import shows none.
type unknownKind struct {
	kind string
	// effect says what the answer would miss. It follows "If the real cluster has any, ".
	effect string
	// matters reports whether the answer to a question depends on the kind.
	matters func(whatif.Question, *model.ImportRecord) bool
}

var unknownKinds = []unknownKind{
	{"PodDisruptionBudget", "they may block evictions that are allowed here", evictsPolitely},
	{"ResourceQuota", "they may refuse pods that are created here", addsPods},
	{"PersistentVolumeClaim", "the answer is wrong for the pods that use them", misses(kinds.PersistentVolumeClaim)},
	{"PersistentVolume", "the answer is wrong for the pods that use them", misses(kinds.PersistentVolume)},
	{"CSINode", "they may limit the volumes on each node", misses(kinds.CSINode)},
}

func evictsPolitely(question whatif.Question, _ *model.ImportRecord) bool {
	evicts := []whatif.Topic{
		whatif.TopicDrain, whatif.TopicSweep, whatif.TopicUpgrade, whatif.TopicShrink, whatif.TopicConsolidate,
	}
	return slices.Contains(evicts, question.Topic) && !question.Lose
}

func addsPods(question whatif.Question, _ *model.ImportRecord) bool {
	return question.Topic == whatif.TopicFit || question.Topic == whatif.TopicCheck
}

// misses is for a kind that matters to every question, but only if the import has a caution about it. The import has
// one if its objects refer to the kind, or if the login could not list it.
func misses(kind *kinds.Kind) func(whatif.Question, *model.ImportRecord) bool {
	return func(_ whatif.Question, imported *model.ImportRecord) bool {
		return slices.ContainsFunc(imported.Origin.Cautions, func(caution string) bool {
			return strings.Contains(caution, kind.Resource)
		})
	}
}

// unknownKindNotes says which of the kinds that a question depends on the import could not show. A file does not tell
// a kind that was left out from one of which the cluster has no objects.
func unknownKindNotes(question whatif.Question, imported *model.ImportRecord) []string {
	states := map[string]model.KindState{}
	for _, count := range imported.Kinds {
		states[count.Kind] = count.State
	}
	var notes, effects []string
	for _, unknown := range unknownKinds {
		if !unknown.matters(question, imported) || slices.Contains(effects, unknown.effect) {
			continue
		}
		var cause string
		switch states[unknown.kind] {
		case model.KindForbidden:
			cause = "The login could not list " + unknown.kind + "s."
		case model.KindAbsent:
			cause = "The import has no " + unknown.kind + "s."
		default:
			continue
		}
		effects = append(effects, unknown.effect)
		notes = append(notes, fmt.Sprintf("%s If the real cluster has any, %s.", cause, unknown.effect))
	}
	return notes
}
