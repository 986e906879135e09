package enginetest

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/testkit/golden"
	"github.com/schedlab/schedlab/backend/trace"
	"github.com/schedlab/schedlab/backend/whatif"
)

// packedObject matches the value of the annotation schedlab/edit, which is an object in gzip and base64.
var packedObject = regexp.MustCompile(`H4sI[A-Za-z0-9+/=]+`)

func TestGolden(t *testing.T) {
	forEachFixture(t, func(t *testing.T, f fixture, goldenPath string) {
		if !f.Explain && len(f.Questions) == 0 {
			t.Fatal("the fixture asks nothing")
		}
		var got strings.Builder
		if f.Explain {
			got.WriteString(explainPendingPods(t, f))
		}
		engine := &testEngine{t: t, fixture: f, cores: 1}
		for _, q := range f.Questions {
			got.WriteString(engine.answerText(q))
		}
		golden.Check(t, goldenPath, strings.TrimRight(got.String(), "\n")+"\n")
	})
}

// TestGolden asks each question on one core, after the questions before it. Neither may have any effect.
func TestAnswersDoNotDependOnCoresOrEarlierQuestions(t *testing.T) {
	forEachFixture(t, func(t *testing.T, f fixture, goldenPath string) {
		engine := &testEngine{t: t, fixture: f, cores: 3}
		for _, q := range slices.Backward(f.Questions) {
			wantInGolden(t, goldenPath, engine.answerText(q))
		}
	})
}

func wantInGolden(t *testing.T, goldenPath, text string) {
	t.Helper()
	want, err := os.ReadFile(goldenPath)
	check(t, err)
	if !strings.Contains(string(want)+"\n", text) {
		t.Errorf("%s does not have this:\n%s", goldenPath, text)
	}
}

// explainPendingPods writes the verdict on each Pending pod that the scheduler tries, and the facts for each node.
func explainPendingPods(t *testing.T, f fixture) string {
	simulator := f.newSimulator(t, f.Config)
	var text strings.Builder
	check(t, simulator.DryRunPending(func(attempt *trace.Attempt) error {
		encoded, _, err := trace.Encode(attempt)
		check(t, err)
		decision := decisionOn(t, simulator.Pod(attempt.Pod.Namespace+"/"+attempt.Pod.Name), [][]byte{encoded})
		explained := decision.Attempts[0]
		fmt.Fprintf(&text, "=== explain %s\n%s\n", decision.Pod, explained.Verdict)
		for _, node := range explained.Nodes {
			if node.Detail != "" {
				fmt.Fprintf(&text, "  %s: %s\n", strings.TrimSpace(node.Name+" "+node.Plugin), node.Detail)
			}
			for _, plugin := range node.AlsoFails {
				fmt.Fprintf(&text, "    also %s: %s\n", plugin, node.AlsoDetails[plugin])
			}
		}
		if explained.Preemption != nil {
			fmt.Fprintf(&text, "  %s\n", explained.Preemption.Summary)
		}
		text.WriteString("\n")
		return nil
	}))
	return text.String()
}

func decisionOn(t *testing.T, pod *v1.Pod, attempts [][]byte) explain.Decision {
	history, err := explain.ForSimulatedPod(nil, pod, attempts).PodHistory(pod.Namespace, pod.Name)
	check(t, err)
	decision, err := history.WithAllAttempts()
	check(t, err)
	return decision
}

// answerText writes a question, every field of its answer, and the verdict on each pod whose attempts were recorded.
func (e *testEngine) answerText(q whatif.Question) string {
	heading := "=== " + asYAML(e.t, q, yaml.FlowStyle)
	if strings.Contains(heading, `\n`) {
		heading = "===\n" + asYAML(e.t, q, 0) + "===\n"
	}
	answer, trials, err := e.ask(q)
	if _, refused := errors.AsType[problem.Problems](err); refused {
		return fmt.Sprintf("%srefused: %v\n\n", heading, err)
	}
	check(e.t, err)
	checkManifests(e.t, answer)
	if answer.Check != nil {
		return heading + checkText(e.t, answer.Check, trials)
	}
	if answer.Audit != nil {
		return heading + auditText(e.t, answer.Audit, trials)
	}
	if text := autoscalingText(answer); text != "" {
		return heading + text + "\n"
	}
	if answer.Timings != nil {
		dropFigures(answer.Timings)
	}
	if fixes := answer.Fixes; fixes != nil && len(fixes.Fixes) > 0 && fixes.Manifest == fixes.Fixes[0].Manifest {
		fixes.Manifest = "(that of the first fix)"
	}
	text := heading + packedObject.ReplaceAllString(asYAML(e.t, answer.Content(), 0), "(the object before the edit)")
	for _, key := range slices.Sorted(maps.Keys(trials)) {
		var pod v1.Pod
		check(e.t, pod.Unmarshal(trials[key].Pod))
		text += fmt.Sprintf("# %s: %s\n", key, decisionOn(e.t, &pod, trials[key].Attempts).Verdict)
	}
	return text + "\n"
}

// checkManifests fails unless each manifest of the answer is a valid step that has no object twice. A step would apply
// only the later of the two.
func checkManifests(t *testing.T, answer *whatif.Answer) {
	manifests := []string{answer.Summary().Manifest}
	for _, fix := range answer.FixList() {
		manifests = append(manifests, fix.Manifest)
	}
	for _, text := range manifests {
		if text == "" {
			continue
		}
		step, err := manifest.ParseStep("manifest.yaml", []byte(text))
		check(t, err)
		seen := map[string]bool{}
		for _, object := range step.Objects {
			name := object.GetKind() + " " + sim.Key(object)
			if seen[name] {
				t.Errorf("this manifest has %s twice:\n%s", name, text)
			}
			seen[name] = true
		}
	}
}

// dropFigures removes what differs from run to run: the times, and the order that follows from them.
func dropFigures(timings *whatif.TimingsResult) {
	for i := range timings.Plugins {
		timings.Plugins[i].Milliseconds = 0
	}
	slices.SortFunc(timings.Plugins, func(a, b whatif.Timing) int {
		return strings.Compare(a.Plugin+" "+a.Point, b.Plugin+" "+b.Point)
	})
}

// asYAML writes the JSON form of a value as YAML, with its fields in order and without those that are empty.
func asYAML(t *testing.T, value any, style yaml.Style) string {
	encoded, err := json.Marshal(value)
	check(t, err)
	var document yaml.Node
	check(t, yaml.Unmarshal(encoded, &document))
	root := document.Content[0]
	tidy(root)
	root.Style = style
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	check(t, encoder.Encode(root))
	return text.String()
}

// tidy drops empty fields, and puts a list or a map on one line if it is short.
func tidy(node *yaml.Node) {
	const shortLine = 90
	node.Style = 0
	if node.Kind == yaml.MappingNode {
		var kept []*yaml.Node
		for field := range slices.Chunk(node.Content, 2) {
			if !isEmpty(field[1]) {
				kept = append(kept, field...)
			}
		}
		node.Content = kept
	}
	width := 0
	for _, child := range node.Content {
		tidy(child)
		width += len(child.Value) + len(", ")
		if child.Kind != yaml.ScalarNode || strings.Contains(child.Value, "\n") {
			width += shortLine
		}
	}
	if node.Kind != yaml.ScalarNode && width < shortLine {
		node.Style = yaml.FlowStyle
	}
}

func isEmpty(node *yaml.Node) bool {
	return len(node.Content) == 0 && slices.Contains([]string{"", "0", "false", "null"}, node.Value)
}
