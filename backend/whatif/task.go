package whatif

import (
	"encoding/json"
	"runtime"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/standin"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/problem"
)

const (
	// DefaultSeeds is how many seeds a comparison tries, unless the question says otherwise.
	DefaultSeeds = 5
	// DefaultCheckSeeds is the same for a check.
	DefaultCheckSeeds = 3
	maxSeeds          = 100
	// DefaultMost is the number of replicas at which fit stops counting, unless the question says otherwise.
	DefaultMost = 10_000
	maxMost     = 150_000
)

// Task is a checked question, in the form that is sent to the engine. Its field names are part of the protocol with
// custom scheduler binaries.
type Task struct {
	Question
	// Objects take the place of the question's Manifest. The first is the subject, and any others are of extra kinds.
	Objects []json.RawMessage
	// Cores is how many seeds or outages may be simulated at once. It does not change the answer.
	Cores int
	// TraceLimit, unless it is 0, is how many pods are traced before the engine stops tracing those that simply fit.
	// AlwaysTraced is the NAMESPACE/NAME of a pod that is traced even then. Neither changes the answer.
	TraceLimit   int
	AlwaysTraced string
	// Admission is what the source of an import adds to new pods, and Imported is when that source was read. Both are
	// zero for a cluster that was not imported.
	Admission *standin.Admission
	Imported  time.Time
	// Autoscaling has the cluster's pools and prices.
	Autoscaling autoscaling.Setup

	// Change is what a check applies.
	Change Change
	// Audit says what an audit leaves out. For the check of a scheduler configuration, it has the findings from before.
	Audit AuditOptions

	// Order, for compare, has the UIDs of pods in the order in which they first reached the scheduler.
	Order []string
	// Pinned, for compare, has the UIDs of the pods that got their node without a scheduler.
	Pinned []string
	// Schedulers, for compare, are the scheduler names that either side has a profile for.
	Schedulers []string
}

// CoresFor returns how many cores a question about a cluster of that many pods can use. Each core needs its own copy of
// the scheduler's caches. That is not worth making for a small cluster, and memory limits it for a large one.
func CoresFor(pods int) int {
	const minPodsPerCore, maxPodsInMemory = 200, 1_000_000
	return max(1, min(runtime.GOMAXPROCS(0), pods/minPodsPerCore, maxPodsInMemory/max(pods, 1)))
}

// Sources are the file names to use in error messages about the texts of a question.
type Sources struct{ A, B, Manifest string }

// Task checks everything about the question that can be checked without the cluster, and returns it as the engine gets
// it. It also returns notes for the answer.
func (q Question) Task(from Sources) (Task, []string, error) {
	spec, err := q.Topic.spec()
	if err != nil {
		return Task{}, nil, err
	}
	q.Selector = strings.TrimSpace(q.Selector)
	if err := q.validate(spec); err != nil {
		return Task{}, nil, err
	}
	task := Task{Question: q}
	// Each side's settings are those of its engine, and the manifest is sent as Objects.
	task.A = nil
	task.B = nil
	task.Manifest = ""
	if spec.subjectKinds == nil || q.Manifest == "" {
		return task, nil, nil
	}
	step, err := manifest.ParseStep(from.Manifest, []byte(q.Manifest))
	if err != nil {
		return Task{}, nil, err
	}
	var notes []string
	task.Objects, notes, err = spec.pickObjects(step)
	return task, notes, err
}

func (q Question) validate(spec topicSpec) error {
	if _, err := labels.Parse(q.Selector); err != nil {
		return problem.Invalid("invalid selector: %v", err)
	}
	if q.Seeds < 0 || q.Seeds > maxSeeds {
		return problem.Invalid("the number of seeds must be from 1 to %d", maxSeeds)
	}
	if q.Most < 0 || q.Most > maxMost {
		return problem.Invalid("the most replicas to count must be from 1 to %d", maxMost)
	}
	if q.Gone && !q.Lose {
		return problem.Invalid("only nodes that are lost can be gone: use --gone together with --lose")
	}
	if spec.validate == nil {
		return nil
	}
	return spec.validate(q)
}

func validateLikeOrManifest(q Question) error {
	named, written := q.Like != "", q.Manifest != ""
	if named == written {
		return problem.Invalid("name what to have more of, or else give its manifest")
	}
	return nil
}

// pickObjects returns the objects of a manifest that the topic reads, and a note for each of the others.
func (spec topicSpec) pickObjects(step *manifest.Step) (objects []json.RawMessage, notes []string, _ error) {
	var subjects, extras []manifest.Object
	for _, object := range step.Objects {
		switch {
		case slices.Contains(spec.subjectKinds, object.GetKind()):
			subjects = append(subjects, object)
		case slices.Contains(spec.extraKinds, object.GetKind()):
			extras = append(extras, object)
		case object.IsOperatorWorkload():
			notes = append(notes, object.String()+" in the manifest is left out, so the pods that its operator would "+
				"create are missing from this answer.")
		default:
			notes = append(notes, object.String()+" in the manifest is left out.")
		}
	}
	if len(subjects) == 0 {
		message := "it has no " + strings.Join(spec.subjectKinds, " or ")
		return nil, nil, problem.Problems{{File: step.Name, Message: message}}
	}
	if len(subjects) > 1 && !spec.hasManySubjects {
		first, second := subjects[0], subjects[1]
		return nil, nil, problem.Problems{
			second.At("kind", "the question is about one object, and %s follows %s", second, first),
		}
	}
	for _, object := range slices.Concat(subjects, extras) {
		text, err := json.Marshal(object.Object)
		if err != nil {
			return nil, nil, err
		}
		objects = append(objects, text)
	}
	return objects, notes, nil
}
